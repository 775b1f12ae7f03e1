// Drawing what the tracker sends. Everything goes in as text, and never as HTML.

export const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const span = (className, ...children) => element("span", className, ...children);
const toned = (line) => line.map(([text, tone]) => span(tone, text));
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const drawn = new Map();

// A part that has not changed is left alone, so that a button is not replaced under a finger.
function fill(id, data, make) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  byId(id).replaceChildren(...make(data).filter(Boolean));
}

function button(value, disabled, ...children) {
  return Object.assign(element("button", "", ...children), { value, disabled });
}

function points({ text, now, most }) {
  const share = now === null || !most ? null : Math.max(0, Math.min(1, now / most));
  const tone = share === null ? "dim" : share > 0.5 ? "good" : share > 0.25 ? "warn" : "bad";
  const filled = span("");
  filled.style.width = `${100 * share}%`;
  return span(`points ${tone}`, share !== null && span("bar", filled), span("figure", text));
}

function remarks(row) {
  const status = row.points && row.status.length ? [span("status", ...toned(row.status))] : [];
  const all = [...status, ...row.conditions.map((name) => span("chip", name))];
  return all.length ? span("remarks", ...all) : null;
}

function orderRow(row) {
  return element(
    "li",
    row.up ? "up" : "",
    span("mark", row.up && "▶\uFE0E"),
    span("who", span("name", row.name), " ", span(`side ${row.side}`, row.side)),
    row.points ? points(row.points) : span("points", ...toned(row.status)),
    remarks(row),
  );
}

function logLine({ round, text, tone, nested }) {
  const when = round ? `R${round}` : "·";
  return element("li", nested ? "nested" : "", span("dim", !nested && when), span(tone, text));
}

// The details of an entry, such as each blow of a mob, stay under it.
function newestFirst(log) {
  const entries = [];
  for (const line of log) {
    if (line.nested && entries.length) entries[0].push(line);
    else entries.unshift([line]);
  }
  return entries.flat();
}

let shownUp = "";

export function drawTable(table) {
  document.title = table.name;
  byId("round").textContent = table.round ? `Round ${table.round}` : "No fight";
  byId("game").textContent = [table.name, table.time].filter(Boolean).join(" · ");
  fill("goes", [table.up, table.next], ([up, next]) => [
    up && span("strong", `▶\uFE0E ${up}`),
    next && span("dim", `, then ${next}`),
  ]);
  fill("prompts", table.prompts, (prompts) => prompts.map((text) => element("li", "", text)));
  fill("rows", table.rows, (rows) => rows.map(orderRow));
  byId("nobody").hidden = table.rows.length > 0;
  fill("log", table.log, (log) => newestFirst(log).map(logLine));
  fill("notices", table.notices, (lines) => lines.map((line) => element("p", "", ...toned(line))));
  byId("notices").hidden = !table.notices.length;
  if (table.up !== shownUp) keepInSight(byId("rows"), byId("rows").querySelector(".up"));
  shownUp = table.up;
}

// Only on a wide screen does the order scroll by itself, and nobody is there to scroll a television.
function keepInSight(list, row) {
  if (row) list.scrollTop = row.offsetTop - list.clientHeight / 3;
}

export function drawChoices({ choices, waiting }) {
  const note = choices.length ? "" : "The GM has added no player's character yet.";
  byId("picker-note").textContent = waiting ? "Your character is not at the table just now." : note;
  fill("choices", waiting ? [] : choices, (all) =>
    all.map(({ name, free }) => button(name, !free, name, !free && span("dim", " (taken)"))),
  );
}

function when({ until, go }) {
  if (until === null) return "";
  if (until === 0) return go ? "Your go" : "Go ended";
  return until === 1 ? "You are next" : `${until} goes until yours`;
}

function useButton({ name, label, left, maximum }) {
  const pips = maximum > 5 ? `${left}/${maximum}` : "●".repeat(left) + "○".repeat(maximum - left);
  const made = button(name, left < 1, `${capital(label)} `, span("accent", pips));
  made.setAttribute("aria-label", `Use ${label}: ${left} of ${maximum} left`);
  return made;
}

function section({ title, rows }) {
  const pairs = rows.flatMap(([label, text]) => [element("dt", "dim", label), element("dd", "", text)]);
  return element("div", "", element("h3", "", title), element("dl", "", ...pairs));
}

function drawRoll([roll, ...later]) {
  byId("roll").hidden = !roll;
  if (!roll) return;
  const facts = [
    roll.needs ? `needs ${roll.needs} on the die` : "the die alone, with nothing added",
    roll.advantage && `roll two, and send the ${roll.advantage > 0 ? "higher" : "lower"}`,
    later.length && `${later.length} more after it`,
  ];
  byId("roll-why").textContent = capital(roll.why);
  byId("roll-needs").textContent = capital(facts.filter(Boolean).join(" · "));
  Object.assign(byId("face"), { max: roll.sides, placeholder: `d${roll.sides}` });
}

export function drawSeat(seat, table) {
  const row = table.rows.find(({ name, side }) => side === "pc" && name === seat.name);
  byId("seat").classList.toggle("due", Boolean(seat.go || seat.rolls.length));
  byId("seat-name").textContent = seat.name;
  byId("seat-when").textContent = when(seat);
  fill("seat-row", row || null, () => (row ? [points(row.points), remarks(row)] : []));
  drawRoll(seat.rolls);
  byId("end").hidden = !seat.go || seat.rolls.length > 0;
  byId("type").hidden = !seat.types.length;
  fill("type", seat.types, (types) => ["", ...types].map((type) => new Option(type || "No type", type)));
  fill("uses", seat.uses, (uses) => uses.map(useButton));
  const waiting = seat.asked.length ? `Waiting for the GM: ${seat.asked.join(", ")}.` : "";
  const idle = seat.trusted ? "These count at once." : "These go to the GM to take or refuse.";
  byId("requests").textContent = [seat.verdict, waiting].filter(Boolean).join(" ") || idle;
  byId("sheet-title").textContent = seat.title;
  fill("sections", seat.sections, (sections) => sections.map(section));
}
