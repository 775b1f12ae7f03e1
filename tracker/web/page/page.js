// What the player's taps send, and which parts of the page show.

import { Connection } from "./connection.js";
import { byId, drawChoices, drawSeat, drawTable } from "./draw.js";

// The tracker answers faster than a double tap, whose second half would land on the next thing.
const DOUBLE_TAP_MS = 500;
const DECLINED_MS = 6000;
const SEAT_KEY = `seat ${location.pathname}`;

// A browser may forbid storage. The seat then lasts until the page is closed.
const kept = new Map();

function recall(key) {
  try {
    return kept.has(key) ? kept.get(key) : localStorage.getItem(key) || "";
  } catch {
    return "";
  }
}

function remember(key, value) {
  kept.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {}
}

let table = null;
let seat = null;
let sentAt = -Infinity;
let awaitsReply = false;
let hasRejoined = false;
let declinedTimer = 0;

const connection = new Connection({
  onOpen() {
    hasRejoined = true;
    connection.send({ do: "hello", seat: recall(SEAT_KEY) });
  },
  onMessage(message) {
    if ("secret" in message) remember(SEAT_KEY, message.secret);
    if (message.reply) {
      awaitsReply = false;
      decline(message.reply.text);
    }
    if (message.table) table = message.table;
    if (message.seat) changeSeat(message.seat);
    if ((message.table || message.seat) && table && seat) {
      showTrouble("");
      draw();
    }
  },
  onTrouble(text) {
    if (awaitsReply) decline("That may not have reached the table. Look at the log before you send it again.");
    awaitsReply = false;
    showTrouble(text);
  },
});

function showTrouble(text) {
  byId("lost").textContent = text;
  byId("lost").hidden = !text;
  document.body.classList.toggle("lost", Boolean(text));
}

function decline(text) {
  byId("declined").textContent = text;
  byId("declined").hidden = !text;
  clearTimeout(declinedTimer);
  if (text) declinedTimer = setTimeout(() => decline(""), DECLINED_MS);
}

const firstRoll = (one) => (one && one.rolls && one.rolls.length ? one.rolls[0].id : "");

function changeSeat(next) {
  const before = seat || {};
  seat = next;
  // A face typed for one roll must not be sent for another.
  if (firstRoll(next) !== firstRoll(before)) byId("face").value = "";
  const isNewlyDue = (next.go && !before.go) || (firstRoll(next) && !firstRoll(before));
  if (isNewlyDue) {
    window.scrollTo(0, 0);
    if (navigator.vibrate) navigator.vibrate(150);
  }
  const hadAsked = before.asked && before.asked.join(", ");
  if (hasRejoined && hadAsked && next.asked && !next.asked.length && !next.verdict) {
    decline(`Sharing stopped while this was waiting, so check that it was entered: ${hadAsked}.`);
  }
  hasRejoined = false;
}

function draw() {
  const isSeated = Boolean(seat.name);
  const isWatching = !isSeated && !seat.waiting && recall("watching") === "yes";
  document.querySelector("main").hidden = false;
  document.body.classList.toggle("seated", isSeated);
  document.body.classList.toggle("watching", isWatching);
  byId("seat").hidden = byId("sheet").hidden = !isSeated;
  byId("picker").hidden = isSeated || isWatching;
  byId("only-watch").hidden = Boolean(seat.waiting);
  byId("pick").hidden = !isWatching;
  byId("leave").hidden = !isSeated && !seat.waiting;
  if (isSeated) drawSeat(seat, table);
  else drawChoices(seat);
  drawTable(table);
}

// Returns whether it was sent.
function send(action) {
  const isLost = document.body.classList.contains("lost");
  if (isLost || awaitsReply || performance.now() - sentAt < DOUBLE_TAP_MS) return false;
  sentAt = performance.now();
  awaitsReply = true;
  connection.send(action);
  return true;
}

function ask(action) {
  const amount = byId("amount");
  if (amount.reportValidity() && send({ ...action, revision: seat.revision, amount: amount.valueAsNumber })) {
    amount.value = byId("type").value = "";
    amount.blur();
  }
}

function onTap(id, then) {
  byId(id).addEventListener("click", (event) => {
    const tapped = event.target.closest("button");
    if (tapped) then(tapped.value);
  });
}

function onSubmit(id, then) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    then();
  });
}

function watch(yes) {
  remember("watching", yes ? "yes" : "");
  draw();
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
}

onTap("choices", (name) => send({ do: "sit", name }));
onTap("leave", () => send({ do: "leave" }));
onTap("only-watch", () => watch(true));
onTap("pick", () => watch(false));
onSubmit("roll", () => send({ do: "answer", roll: firstRoll(seat), face: byId("face").valueAsNumber }));
onTap("roll-for-me", () => send({ do: "answer", roll: firstRoll(seat) }));
onTap("end", () => send({ do: "end", go: seat.go }));
// Enter cannot know whether damage or healing is meant, so it only puts the keyboard away.
onSubmit("ask", () => byId("amount").blur());
onTap("damage", () => ask({ do: "damage", type: byId("type").value }));
onTap("heal", () => ask({ do: "heal" }));
onTap("uses", (ability) => send({ do: "use", revision: seat.revision, ability }));
onTap("theme", () => {
  remember("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  setTheme(recall("theme"));
});

const prefersLight = matchMedia("(prefers-color-scheme: light)");
const followTheme = () => setTheme(recall("theme") || (prefersLight.matches ? "light" : "dark"));
prefersLight.onchange = followTheme;
followTheme();
