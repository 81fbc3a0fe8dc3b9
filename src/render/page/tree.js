// Draws the part of a search tree that has been generated so far.

const byId = (id) => document.getElementById(id);

// Text is only ever set as text. The pictures' markup is the one exception, and it was escaped when it was made.
function create(tag, attributes, ...children) {
  const isSvg = ["svg", "g", "rect", "path", "text"].includes(tag);
  const element = isSvg ? document.createElementNS(byId("tree").namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// A picture on its own, which grows with its place up to `maxScale`.
function drawing({ width, height, markup }, maxScale) {
  const svg = create("svg", { viewBox: `-2 -2 ${width + 4} ${height + 4}`, role: "img", "aria-label": "The state" });
  svg.style.width = `min(100%, ${(width + 4) * maxScale}px)`;
  svg.innerHTML = markup;
  return svg;
}

class TreeView {
  static PADDING = 6;
  static GAP = 12;
  static NOTE_HEIGHT = 13;
  static LETTER_WIDTH = 7;
  static LARGEST_PICTURE = 190;
  static LEAST_AUTOMATIC_SCALE = 0.7;

  constructor(search) {
    this.search = search;
    const isSmall = ({ width, height }) => Math.max(width, height) <= TreeView.LARGEST_PICTURE;
    this.drawsStates = search.pictures.every(isSmall);
    // A number says nothing of its drawing, so it stands above it.
    const isNumbered = ({ state }) => search.numbered && this.drawsStates && search.pictures[state];
    const numbered = ({ label, state }) => (label ? `${label} → ` : "") + search.names[state];
    this.labels = search.nodes.map((node) => (isNumbered(node) ? numbered(node) : node.label));
    const marks = search.frames.flatMap((frame) => frame.marks);
    this.noteRows = Math.max(0, ...marks.map((mark) => mark.notes.length));
    // Each node keeps room for its longest note, so that the tree does not jump as notes change.
    this.letters = this.labels.map((label) => label.length);
    for (const { node, notes } of marks) this.letters[node] = Math.max(this.letters[node], ...notes.map((n) => n.length));
    this.faces = new Map();
    this.chosenScale = null;
  }

  // `marks` has the latest mark of each node to be shown, parents first. `path` runs from the root to the focus.
  show(marks, path) {
    const { places, width, height } = this.layOut(marks, path[0]);
    const onPath = new Set(path);
    const edges = [];
    const nodes = [];
    for (const [id, place] of places) {
      const above = places.get(this.search.nodes[id].parent);
      if (above) edges.push(this.edge(above, place, `edge ${marks.get(id).status} ${onPath.has(id) ? "taken" : ""}`));
      nodes.push(this.node(marks.get(id), place, id === path.at(-1)));
    }
    byId("tree").replaceChildren(...edges, ...nodes);
    byId("tree").setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.extent = { width, height, focus: places.get(path.at(-1)) };
    this.follow();
  }

  // Each subtree gets a band as wide as it needs, and a parent stands over the middle of its children.
  layOut(marks, root) {
    const { GAP, LETTER_WIDTH, NOTE_HEIGHT } = TreeView;
    const places = new Map();
    for (const id of marks.keys()) {
      const parent = places.get(this.search.nodes[id].parent);
      if (!parent && id !== root) continue;
      const { width, height } = this.face(id);
      const room = Math.max(width, this.letters[id] * LETTER_WIDTH) + GAP;
      const isLabelled = this.labels[id] !== "";
      places.set(id, { width, height, room, isLabelled, depth: parent ? parent.depth + 1 : 0, children: [] });
      parent?.children.push(places.get(id));
    }
    const downwards = [...places.values()];
    const upwards = [...downwards].reverse();
    const tallest = Math.max(...downwards.map((place) => place.height));
    const level = tallest + this.noteRows * NOTE_HEIGHT + 56;
    for (const place of upwards) {
      place.brood = place.children.reduce((sum, child) => sum + child.band, 0);
      place.band = Math.max(place.room, place.brood);
    }
    downwards[0].left = GAP;
    for (const place of downwards) {
      let left = place.left + (place.band - place.brood) / 2;
      for (const child of place.children) [child.left, left] = [left, left + child.band];
    }
    for (const place of upwards) {
      const { children, left, band, room } = place;
      const middle = children.length ? (children[0].x + children.at(-1).x) / 2 : left + band / 2;
      place.x = Math.min(Math.max(middle, left + room / 2), left + band - room / 2);
      place.y = 2 * GAP + place.depth * level;
    }
    const height = Math.max(...downwards.map((place) => place.y)) + level - 36;
    return { places, width: downwards[0].band + 2 * GAP, height };
  }

  // A node's drawing or, where that is too large or missing, its state's name.
  face(id) {
    if (!this.faces.has(id)) {
      const state = this.search.nodes[id].state;
      const name = this.search.names[state];
      const picture = this.drawsStates && this.search.pictures[state];
      const { width, height } = picture || { width: name.length * 8.5, height: 16 };
      const element = create("g", { transform: `translate(${-width / 2} ${TreeView.PADDING})` });
      if (picture) element.innerHTML = picture.markup;
      else element.append(create("text", { class: "lines", y: 13 }, name));
      this.faces.set(id, { element, width: width + 2 * TreeView.PADDING, height: height + 2 * TreeView.PADDING });
    }
    return this.faces.get(id);
  }

  node({ node: id, status, notes }, { x, y, width, height }, isFocus) {
    const note = (text, row) => create("text", { class: "note", y: height + (row + 1) * TreeView.NOTE_HEIGHT }, text);
    return create(
      "g",
      { class: `node ${status} ${isFocus ? "focus" : ""}`, transform: `translate(${x} ${y})` },
      create("rect", { x: -width / 2, width, height, rx: 5 }),
      this.face(id).element,
      create("text", { class: "move", y: -6 }, this.labels[id]),
      ...notes.map(note),
    );
  }

  edge(above, below, classes) {
    const [top, bottom] = [above.y + above.height + this.noteRows * TreeView.NOTE_HEIGHT + 4, below.y - (below.isLabelled ? 18 : 0)];
    const middle = (top + bottom) / 2;
    return create("path", { class: classes, d: `M${above.x} ${top}C${above.x} ${middle} ${below.x} ${middle} ${below.x} ${bottom}` });
  }

  // Until the reader zooms, the tree shrinks to fit for as long as it can be read.
  get scale() {
    return this.chosenScale ?? Math.max(this.fittingScale, TreeView.LEAST_AUTOMATIC_SCALE);
  }

  get fittingScale() {
    const { offsetWidth, offsetHeight } = byId("scroller");
    return Math.min((offsetWidth - 4) / this.extent.width, (offsetHeight - 48) / this.extent.height, 1.4);
  }

  zoom(factor) {
    this.chosenScale = Math.min(Math.max(this.scale * factor, 0.01), 5);
    this.follow();
  }

  // A second time, it goes back to the automatic scale.
  fit() {
    this.chosenScale = this.chosenScale === this.fittingScale ? null : this.fittingScale;
    this.follow();
  }

  follow() {
    const { width, height, focus } = this.extent;
    const [scroller, scale] = [byId("scroller"), this.scale];
    byId("tree").setAttribute("width", width * scale);
    byId("tree").setAttribute("height", height * scale);
    scroller.scrollTo(focus.x * scale - scroller.clientWidth / 2, focus.y * scale - scroller.clientHeight / 3);
  }
}

