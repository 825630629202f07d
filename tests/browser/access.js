/** Measures what the page shows against WCAG 2.1 AA. `test_access.py` evaluates this file. */
(() => {
  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const parentOf = (element) => element.parentElement ?? element.getRootNode().host;
  const lineage = (element) => (element ? [...lineage(parentOf(element)), element] : []);
  const everyElement = (root) =>
    [...root.querySelectorAll("*")].flatMap((it) => [
      it,
      ...(it.shadowRoot ? everyElement(it.shadowRoot) : []),
    ]);

  const isPinhole = (element) => getComputedStyle(element).clipPath === "inset(50%)";

  /** The relative luminance of these [colour, opacity] coats, painted in order over white. */
  function luminance(coats) {
    for (const [colour, opacity] of [["white", 1], ...coats]) {
      Object.assign(brush, { fillStyle: "transparent" }, { fillStyle: colour });
      brush.globalAlpha = opacity;
      brush.fillRect(0, 0, 1, 1);
    }
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = [...brush.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }

  function contrast(element, colour) {
    let opacity = 1;
    const { bottom } = element.getBoundingClientRect();
    const ground = lineage(element).map((it) => {
      const style = getComputedStyle(it);
      const { top, height } = it.getBoundingClientRect();
      const floatsAbove = height > 0 && height < 20 && bottom <= top + 4; // as a slider's value does
      opacity *= style.opacity;
      return [floatsAbove ? "transparent" : style.backgroundColor, opacity];
    });
    const plate = element.matches(".picture text") && element.parentNode.querySelector("rect");
    if (plate) ground.push([getComputedStyle(plate).fill, 1]);
    const both = [luminance(ground), luminance([...ground, [colour, opacity]])];
    return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
  }

  /** Each text on show, with its contrast. Disabled controls and pruned ghosts are meant to fade. */
  function texts(part) {
    const exempt = ":disabled, [aria-disabled=true], [data-ghost], .katex-mathml";
    return everyElement(part).flatMap((element) => {
      const own = [...element.childNodes].filter((it) => it.nodeType === Node.TEXT_NODE);
      const text = element.matches("input:not([type=range], [type=radio], [type=checkbox])")
        ? element.value
        : own.map((it) => it.data.trim()).join("");
      const isShown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      if (!text || !isShown || element.closest(exempt)) return [];
      if (element.getBoundingClientRect().width <= 1) return [];
      const style = getComputedStyle(element);
      return [[text, contrast(element, element instanceof SVGElement ? style.fill : style.color)]];
    });
  }

  /** The contrast of the ring that shows where the focus is, or 0 if there is none. */
  function ring(control) {
    const ringed = lineage(control).findLast((it) => {
      const isShown = [it, parentOf(it) ?? it].every((each) => !isPinhole(each));
      return isShown && getComputedStyle(it).outlineStyle === "solid";
    });
    return ringed ? contrast(parentOf(ringed), getComputedStyle(ringed).outlineColor) : 0;
  }

  /** Focus each control that Tab reaches, and measure its ring. Press a key first. */
  function rings(part) {
    const controls = everyElement(part).filter((it) => it.tabIndex >= 0);
    return controls.flatMap((control) => {
      control.focus({ preventScroll: true });
      return control.matches(":focus") ? [[control.outerHTML.slice(0, 200), ring(control)]] : [];
    });
  }

  window.access = { texts, rings };
})();
