// The WebSocket to the tracker. It finds its way back by itself after a sleep or a restart.

// The tracker sends a beat every four seconds.
const SILENT_MS = 10000;
const RETRY_MS = 1000;
const LOST = "Lost the table. This is how it last stood; trying again…";
const TROUBLES = {
  404: "The GM has changed the link. Ask for the new one.",
  200: "Cannot join the table, which may be full. Trying again…",
};

export class Connection {
  // `onTrouble` gets what to tell the player, when the socket is lost.
  constructor({ onOpen, onMessage, onTrouble }) {
    Object.assign(this, { onOpen, onMessage, onTrouble });
    this.open();
    // After a sleep the socket may look open and be dead, so it is not trusted.
    document.addEventListener("visibilitychange", () => document.hidden || this.reopen());
    window.addEventListener("online", () => this.reopen());
  }

  open() {
    const address = new URL("socket", location.href);
    address.protocol = "ws:";
    this.wasOpen = false;
    this.socket = new WebSocket(address);
    this.socket.onopen = () => {
      this.wasOpen = true;
      this.onOpen();
    };
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = (event) => {
      this.after(SILENT_MS, () => this.lose());
      const message = JSON.parse(event.data);
      if (message.beat) this.send({ do: "beat" });
      this.onMessage(message);
    };
    this.after(SILENT_MS, () => this.lose());
  }

  // Nothing is kept to be sent later: by then it might mean something else.
  send(action) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(action));
  }

  after(milliseconds, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, milliseconds);
  }

  drop() {
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  reopen() {
    this.drop();
    this.onTrouble("Catching up…");
    this.open();
  }

  async lose() {
    const lost = this.socket;
    this.drop();
    this.after(RETRY_MS, () => this.open());
    if (this.wasOpen) return this.onTrouble(LOST);
    // A browser does not say why a socket was refused, but the page's own address does.
    const status = await fetch(".", { method: "HEAD" }).then((reply) => reply.status, () => 0);
    if (this.socket === lost || !this.wasOpen) this.onTrouble(TROUBLES[status] || LOST);
  }
}
