/** A concept's sliders and switches. A position is the stop of each of them. */

/** @typedef {{values: string[], places: number[]}} Dial */

export class Dials {
  /** The slider that the arrow keys move: the one last touched. */
  active = 0;

  /**
   * @param {HTMLElement} root
   * @param {Dial[]} dials
   * @param {(dial: number, stop: number) => void} onTurn
   */
  constructor(root, dials, onTurn) {
    Object.assign(this, { root, dials, onTurn });
    this.inputs = [...root.querySelectorAll("[data-dial]")];
    for (const input of this.inputs) {
      const dial = Number(input.dataset.dial);
      if (input.type === "radio") {
        input.oninput = () => onTurn(dial, Number(input.value));
      } else {
        input.oninput = () => this.slide(dial, Number(input.value));
        input.onfocus = () => (this.active = dial);
      }
    }
    const drawing = root.querySelector(".draggable");
    if (drawing) this.followPointer(drawing);
  }

  /** Turn a dial to the stop nearest this share of its track. */
  slide(dial, share) {
    const distances = this.dials[dial].places.map((place) => Math.abs(place - share));
    this.active = dial;
    this.onTurn(dial, distances.indexOf(Math.min(...distances)));
  }

  /** Dragging across the picture moves the first slider. */
  followPointer(drawing) {
    const follow = ({ clientX }) => {
      const { left, width } = drawing.getBoundingClientRect();
      this.slide(0, (clientX - left) / width);
    };
    drawing.onpointerdown = (event) => {
      if (event.button !== 0) return;
      drawing.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") follow(event); // a touch may be the start of a scroll
    };
    drawing.onpointermove = (event) => drawing.hasPointerCapture(event.pointerId) && follow(event);
  }

  /** @param {number[]} position */
  show(position) {
    for (const input of this.inputs) {
      const dial = Number(input.dataset.dial);
      const [stop, { values, places }] = [position[dial], this.dials[dial]];
      if (input.type === "radio") {
        input.checked = Number(input.value) === stop;
      } else {
        input.value = places[stop];
        input.setAttribute("aria-valuetext", values[stop]);
        this.root.querySelector(`[data-value="${dial}"]`).textContent = values[stop];
      }
    }
  }
}
