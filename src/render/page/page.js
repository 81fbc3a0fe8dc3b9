// The two views, and the controls that step through them.

const data = JSON.parse(byId("data").textContent);

const row = (classes, ...cells) => create("li", { class: classes }, ...cells.map((cell) => create("span", {}, cell)));

class LineView {
  id = "line";
  step = 0;

  constructor({ heading, moves, pictures, notice }) {
    Object.assign(this, { moves, pictures, notice, length: pictures.length });
    byId("show-line").textContent = heading;
    moves.forEach((label, step) => {
      const item = step ? row("", String(step), label) : row("", "", "start");
      item.onclick = () => player.seek(step);
      byId("moves").append(item);
    });
  }

  draw() {
    byId("board").replaceChildren(drawing(this.pictures[this.step], 6));
    byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = byId("moves").children[this.step];
    item.setAttribute("aria-current", "step");
    item.scrollIntoView({ block: "nearest" });
    return this.step ? `Move ${this.step}: ${this.moves[this.step]}` : "The start.";
  }
}

class SearchView {
  id = "search";
  step = 0;

  constructor(search) {
    Object.assign(this, { search, notice: search.notice, length: search.frames.length, tree: new TreeView(search) });
    const wordsOrCode = (part, index) => (index % 2 ? create("code", {}, part) : part);
    byId("conventions").append(...search.conventions.split("`").map(wordsOrCode));
    const discards = (frame) => frame.marks.some((mark) => mark.status === "discarded");
    byId("discarded").parentElement.hidden = !search.frames.some(discards);
  }

  draw() {
    const frames = this.search.frames.slice(0, this.step + 1);
    const frame = frames.at(-1);
    const marks = new Map(frames.flatMap((each) => each.marks).map((mark) => [mark.node, mark]));
    const path = [];
    for (let id = frame.focus; id !== null; id = this.search.nodes[id].parent) path.unshift(id);
    byId("lists").replaceChildren(...this.panels(frames, marks, path));
    this.tree.show(byId("discarded").checked ? marks : this.withoutDiscarded(marks, path), path);
    return frame.caption;
  }

  // A node that was bettered stays if it has children.
  withoutDiscarded(marks, path) {
    const needed = new Set([...path, ...[...marks.keys()].map((id) => this.search.nodes[id].parent)]);
    return new Map([...marks].filter(([id, mark]) => mark.status !== "discarded" || needed.has(id)));
  }

  panels(frames, marks, path) {
    const { nodes, names, pictures, lists } = this.search;
    const { open, open_count: openCount, focus } = frames.at(-1);
    const name = (id) => names[nodes[id].state];
    const entry = (id) => row(marks.get(id).status, name(id), marks.get(id).notes.join(", "));
    const panel = (heading, rows, classes = "") => [create("h2", {}, heading), create("ol", { class: classes }, ...rows)];
    const picture = !this.tree.drawsStates && pictures[nodes[focus].state];
    const state = picture ? [create("h2", {}, "Current state"), drawing(picture, 1)] : [];
    if (!lists) return [...state, ...panel("Path", path.map(entry))];

    const more = openCount > open.length ? [row("", `and ${openCount - open.length} more`)] : [];
    const wasTaken = frames.slice(1).map((frame) => frame.marks[0].node);
    const closed = wasTaken.filter((id) => marks.get(id).status !== "discarded");
    return [
      ...state,
      ...(openCount === null ? panel("Path", path.map(entry)) : panel(`Open (${openCount})`, [...open.map(entry), ...more])),
      ...panel(`Closed (${closed.length})`, closed.map((id) => row(marks.get(id).status, name(id))), "inline"),
    ];
  }
}

class Player {
  timer = null;

  constructor(views) {
    this.views = views;
  }

  // An address such as `#search/12` opens a view at a step.
  openAddress() {
    const [id, step] = location.hash.slice(1).split("/");
    const view = this.views.find((each) => each.id === id) ?? this.views[0];
    this.open(view, Math.trunc(Number(step)) || 0);
  }

  open(view, step = view.step) {
    this.view = view;
    for (const each of this.views) {
      byId(each.id).hidden = each !== view;
      byId(`show-${each.id}`).setAttribute("aria-pressed", each === view);
    }
    byId("slider").max = view.length - 1;
    byId("notice").textContent = view.notice;
    this.seek(step);
  }

  nextView() {
    this.open(this.views[(this.views.indexOf(this.view) + 1) % this.views.length]);
  }

  seek(step) {
    this.pause();
    this.show(step);
  }

  show(step) {
    const view = this.view;
    view.step = Math.min(Math.max(step, 0), view.length - 1);
    byId("caption").textContent = view.draw();
    byId("slider").value = view.step;
    byId("counter").textContent = `${view.step} / ${view.length - 1}`;
  }

  togglePlay() {
    if (this.timer !== null) return this.pause();
    const isOver = () => this.view.step === this.view.length - 1;
    const advance = (step) => {
      this.show(step);
      if (isOver()) this.pause();
      else this.timer = setTimeout(() => advance(this.view.step + 1), Number(byId("pace").value));
    };
    byId("play").textContent = "Pause";
    advance(isOver() ? 0 : this.view.step + 1);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    byId("play").textContent = "Play";
  }
}

function toggleTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

const line = data.line && new LineView(data.line);
const search = new SearchView(data.search);
const player = new Player([line, search].filter((view) => view?.length));
const inTree = (action) => () => player.view === search && action(search.tree);

// Each button, with its keys and what it does.
const COMMANDS = [
  ["first", ["Home"], () => player.seek(0)],
  ["back", ["ArrowLeft", "PageUp"], () => player.seek(player.view.step - 1)],
  ["play", [" "], () => player.togglePlay()],
  ["next", ["ArrowRight", "PageDown"], () => player.seek(player.view.step + 1)],
  ["last", ["End"], () => player.seek(Infinity)],
  ["zoom-in", ["+", "="], inTree((tree) => tree.zoom(1.25))],
  ["zoom-out", ["-"], inTree((tree) => tree.zoom(0.8))],
  ["fit", ["f", "F"], inTree((tree) => tree.fit())],
  ["theme", ["d", "D"], toggleTheme],
  [null, ["v", "V"], () => player.nextView()],
];

function onKey(event) {
  // Space belongs to a control that has the focus, and a key with Ctrl or Alt to the browser.
  const isTaken = event.key === " " && event.target.matches?.("button, select, summary, [type=checkbox]");
  const command = COMMANDS.find(([, keys]) => keys.includes(event.key));
  if (!command || isTaken || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  command[2]();
}

function start() {
  for (const [id, , action] of COMMANDS) if (id) byId(id).onclick = action;
  for (const view of player.views) byId(`show-${view.id}`).onclick = () => player.open(view);
  // A click leaves the focus where it was, so that Space goes on meaning play.
  for (const button of document.querySelectorAll("button")) button.onmousedown = (event) => event.preventDefault();
  byId("slider").oninput = (event) => player.seek(Number(event.target.value));
  byId("discarded").onchange = window.onresize = () => player.show(player.view.step);
  window.onhashchange = () => player.openAddress();
  document.addEventListener("keydown", onKey);
  player.openAddress();
}

for (const id of ["line", "search"]) byId(`show-${id}`).hidden = !player.views.some((view) => view.id === id);
if (player.views.length) start();
else document.querySelector("footer").hidden = true;
