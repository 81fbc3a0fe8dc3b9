// Runs inside a page of `solve --html`, after a line that defines KEYS.

(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  const listed = (status) => all(`#lists li.${status} span:first-child`).map((name) => name.textContent);
  const seen = [];
  for (const group of KEYS) {
    for (const key of group) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (text("#play") === "Pause") await new Promise((resolve) => setTimeout(resolve, 100));
    seen.push({
      title: text("h1"),
      caption: text("#caption"),
      counter: text("#counter"),
      board: text("#board"),
      open: listed("open"),
      closed: listed("closed"),
      nodes: all(".node").length,
      cut: all(".node.cut").length,
      bold: all("b").length,
      background: getComputedStyle(document.body).backgroundColor,
    });
  }
  document.body.append(Object.assign(document.createElement("pre"), { id: "report", textContent: JSON.stringify(seen) }));
})();
