// Pan and zoom, by dragging, wheel, pinch or call.

const MARGIN = 14;
const [SMALLEST, READABLE, LARGEST_FIT, LARGEST] = [0.04, 0.68, 1.15, 3];
const DRAG_PIXELS = 4;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export class Viewport {
  #view = { x: 0, y: 0, scale: 1 };
  #content = { width: 1, height: 1 };
  #pointers = new Map();
  #dragged = 0;

  /** Whether the user has moved the view since it was last framed. */
  moved = false;

  constructor(frame, scene) {
    this.frame = frame;
    this.scene = scene;
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      frame.addEventListener(type, (event) => this.#pointers.delete(event.pointerId));
    }
    frame.addEventListener("click", (event) => this.#swallowDrag(event), { capture: true });
  }

  /** Show new content: whole if its type stays readable, else the part about `focus`. */
  present(content, focus) {
    this.#content = content;
    const scale = Math.max(READABLE, this.#fittingScale());
    this.#centre(focus ?? { x: content.width / 2, y: 0 }, scale, { glide: false });
    this.moved = false;
  }

  fit() {
    this.#centre({ x: 0, y: 0 }, this.#fittingScale(), { glide: true });
  }

  zoom(factor, about = null, glide = true) {
    const { width, height } = this.#box;
    const [aboutX, aboutY] = about ?? [width / 2, height / 2];
    const { x, y, scale } = this.#view;
    const by = clamp(scale * factor, SMALLEST, LARGEST) / scale;
    this.#set(
      { x: aboutX - (aboutX - x) * by, y: aboutY - (aboutY - y) * by, scale: scale * by },
      glide,
    );
  }

  /** Bring a node into sight, unless it is already. */
  reveal(node) {
    const { x, y, scale } = this.#view;
    const seen = (offset, middle, size, room) =>
      offset + (middle - size / 2) * scale >= 0 && offset + (middle + size / 2) * scale <= room;
    const { width, height } = this.#box;
    if (seen(x, node.x, node.width, width) && seen(y, node.y, node.height, height)) return;
    this.#centre(node, scale, { glide: true });
  }

  get #box() {
    return this.frame.getBoundingClientRect();
  }

  #fittingScale() {
    const across = (this.#box.width - 2 * MARGIN) / this.#content.width;
    const down = (this.#box.height - 2 * MARGIN) / this.#content.height;
    return clamp(Math.min(across, down), SMALLEST, LARGEST_FIT);
  }

  /** Put a point in the middle, but leave no empty room on one side while the other overflows. */
  #centre(point, scale, { glide }) {
    const offset = (middle, size, room) =>
      size * scale <= room - 2 * MARGIN
        ? (room - size * scale) / 2
        : clamp(room / 2 - middle * scale, room - MARGIN - size * scale, MARGIN);
    const x = offset(point.x, this.#content.width, this.#box.width);
    const y = offset(point.y, this.#content.height, this.#box.height);
    this.#set({ x, y, scale }, glide);
  }

  #set(view, glide) {
    this.#view = view;
    this.moved = true;
    this.scene.classList.toggle("gliding", glide);
    this.scene.style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
  }

  #at(event) {
    return [event.clientX - this.#box.left, event.clientY - this.#box.top];
  }

  #wheel(event) {
    event.preventDefault();
    // A pinch on a touchpad arrives as a wheel with the control key, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoom(Math.exp(-clamp(pixels, -150, 150) / 500), this.#at(event), false);
  }

  #press(event) {
    if (event.button) return;
    this.#pointers.set(event.pointerId, this.#at(event));
    this.#dragged = 0;
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = this.#at(event);
    const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    this.#pointers.set(event.pointerId, to);
    this.#dragged += distance(from, to);
    if (this.#dragged < DRAG_PIXELS) return;
    this.frame.setPointerCapture(event.pointerId);
    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    const { x, y, scale } = this.#view;
    if (otherFinger)
      this.zoom(distance(to, otherFinger) / distance(from, otherFinger), otherFinger, false);
    else this.#set({ x: x + to[0] - from[0], y: y + to[1] - from[1], scale }, false);
  }

  #swallowDrag(event) {
    if (this.#dragged >= DRAG_PIXELS) event.stopPropagation();
    this.#dragged = 0;
  }
}
