"use strict";

const byId = (id) => document.getElementById(id);
const { tags, frames, roots } = JSON.parse(byId("frames").textContent);
const line = Array.from({ length: Number(document.body.dataset.steps) }, (_, step) => step);

// The frames that Back and Next walk through, and the place in them.
let path = line;
let at = 0;

function drawBoard(runs) {
  let svg = "";
  for (let i = 0; i < runs.length; i += 2) svg += tags.slice(runs[i], runs[i] + runs[i + 1]).join("");
  byId("board").innerHTML = svg;
}

// Makes the strategy's moves, until the reader is to move or the game is over.
function playOn(played) {
  const seen = new Set();
  for (let frame = played.at(-1); frames[frame].replies && !seen.has(frame); frame = played.at(-1)) {
    seen.add(frame);
    played.push(frames[frame].next[0]);
  }
  show(played, played.length - 1);
}

function offerChoices(frame) {
  const buttons = (frame.replies ? [] : frame.next ?? []).map((next) => {
    const button = document.createElement("button");
    button.textContent = frames[next].move;
    button.onclick = () => playOn([...path.slice(0, at + 1), next]);
    return button;
  });
  byId("choices").replaceChildren(...(buttons.length ? ["Your move: ", ...buttons] : []));
}

function markCurrent() {
  for (const element of document.querySelectorAll("[data-step], [data-frame]")) {
    const current = Number(element.dataset.step ?? element.dataset.frame) === path[at];
    element.classList.toggle("current", current);
    const list = current && element.closest(".scroll");
    if (list) list.scrollTop = element.offsetTop - list.clientHeight / 2;
  }
}

function show(frameNumbers, place) {
  path = frameNumbers;
  at = Math.max(0, Math.min(place, path.length - 1));
  const frame = frames[path[at]];
  drawBoard(frame.runs);
  byId("caption").textContent = frame.caption;
  byId("first").disabled = byId("back").disabled = at === 0;
  byId("last").disabled = byId("forward").disabled = at === path.length - 1;
  offerChoices(frame);
  markCurrent();
  // From the start, Next follows the line again, and not a move that was only looked at.
  if (path[at] === 0) path = line;
}

const controls = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => at - 1],
  ["forward", "ArrowRight", () => at + 1],
  ["last", "End", () => path.length],
];
for (const [id, key, place] of controls) {
  byId(id).onclick = () => show(path, place());
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(path, place());
  });
}

addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-step], [data-frame], [data-strategy]");
  if (!chosen) return;
  const { step, frame, strategy } = chosen.dataset;
  if (step) show(line, Number(step));
  if (frame) show([0, Number(frame)], 1);
  if (strategy) playOn([roots[strategy]]);
  if (!chosen.closest("#plot")) byId("stage").scrollIntoView({ block: "nearest" });
});

// page.html#12 opens at ply 12.
show(line, parseInt(location.hash.slice(1), 10) || 0);
