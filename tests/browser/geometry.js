/** Returns what is wrong with one canvas's picture, as sentences. `driver.py` evaluates this. */
(picture) => {
  const layers = picture.parentNode;
  const all = (selector) => [...layers.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const name = (element) =>
    element.parentNode.querySelector("title")?.textContent.split("\n")[0] ?? "the preview";
  const spans = (a, b) => a.left - 1 <= b.left && b.right <= a.right + 1;
  const holds = (a, b) => spans(a, b) && a.top - 1 <= b.top && b.bottom <= a.bottom + 1;
  const overlap = (a, b, most = 1) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > most &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > most;
  const isIn = (a, { x, y }, by) =>
    a.left + by < x && x < a.right - by && a.top + by < y && y < a.bottom - by;
  const nodeOf = (id) => picture.querySelector(`[data-node="${id}"]`);
  const faults = [];

  const shapes = all("[data-node] .box, .label rect, .stub rect, .frame").map((element) => ({
    element,
    owner: element.closest(".node, .label, .preview"),
    area: box(element),
  }));
  if (!shapes.length) faults.push("nothing is drawn");
  shapes.forEach(({ element, owner, area }, index) => {
    if (!holds(box(picture), area)) faults.push(`${name(element)} is clipped`);
    for (const other of shapes.slice(0, index)) {
      const meets = owner !== other.owner && overlap(area, other.area);
      if (meets) faults.push(`${name(element)} overlaps ${name(other.element)}`);
    }
  });

  const texts = all("text").filter((text) => text.textContent && box(text).width);
  texts.forEach((text, index) => {
    const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    if (size < 12.99) faults.push(`${text.textContent} is ${size} px`);
    const plate = text.closest(".group, .stub, .node, .label, .preview").querySelector("rect");
    if (!spans(box(plate), box(text))) faults.push(`${text.textContent} spills out of its box`);
    // A line's box is taller than its letters, so lines that follow each other overlap a little.
    const hit = texts.slice(0, index).find((other) => overlap(box(text), box(other), 8));
    if (hit) faults.push(`${text.textContent} is written over ${hit.textContent}`);
  });

  const branches = all("[data-branch]")
    .map((path) => {
      const [parent, child] = path.dataset.branch.split(" ").map(nodeOf);
      const [length, matrix] = [path.getTotalLength(), path.getScreenCTM()];
      const count = Math.min(24, Math.ceil(length / 5) + 1);
      const points = Array.from({ length: count + 1 }, (_, i) =>
        path.getPointAtLength((length * i) / count).matrixTransform(matrix),
      );
      return { parent, child, points, area: box(path) };
    })
    .filter(({ parent, child }) => parent && child);
  const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const cross = (a, b, c, d) =>
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
  branches.forEach(({ parent, child, points, area }, index) => {
    const into = `the branch into node ${child.dataset.node}`;
    for (const shape of shapes.filter(({ owner }) => owner !== parent && owner !== child)) {
      const isBehind =
        overlap(area, shape.area, -1) && points.some((at) => isIn(shape.area, at, 1.5));
      if (isBehind) faults.push(`${into} passes behind ${name(shape.element)}`);
    }
    for (const other of branches.slice(0, index)) {
      if (other.parent === parent || !overlap(area, other.area, 0)) continue;
      // Two curves that run close together may seem to cross and to cross back.
      const meetings = points.slice(1).flatMap((a, i) => {
        return other.points.slice(1).filter((c, j) => cross(points[i], a, other.points[j], c));
      });
      const crosses = meetings.length % 2 === 1;
      if (crosses) faults.push(`${into} crosses the one into ${other.child.dataset.node}`);
    }
    const isLiving = (node) => node.dataset.state !== "pruned";
    const first = branches.find((it) => it.parent === parent && isLiving(it.child))?.child;
    if (isLiving(child) && first.hasAttribute("data-mark") !== child.hasAttribute("data-mark")) {
      faults.push(`node ${child.dataset.node} is drawn unlike its siblings`);
    }
  });

  const preview = layers.querySelector(".frame");
  for (const dot of all("[data-row]:not(.predicted)")) {
    const { left, top, width, height } = box(dot);
    const [x, y] = [left + width / 2, top + height / 2];
    const homes = [nodeOf(dot.dataset.at)?.querySelector(".box"), preview].filter(Boolean);
    if (!homes.some((home) => isIn(box(home), { x, y }, -1))) {
      faults.push(`row ${dot.dataset.row} lies outside node ${dot.dataset.at}`);
    }
  }
  return faults;
};
