// The page's buttons, for a plug-in's board that is drawn without Preact.
import { classes } from '../../ui/button';

interface Look {
  kind?: 'primary' | 'quiet' | 'danger';
  /** Its name for screen readers, where the content is no text. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** What makes it the same button as in the last drawing, where its words change. */
  key?: string;
}

interface Table {
  canMove: boolean;
  legal: string[];
  play(move: string): void;
}

export type MakeButton = (
  content: string | Node,
  action: string | (() => void),
  look?: Look,
) => HTMLButtonElement;

function setAttribute(element: Element, name: string, value: unknown): void {
  if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** Keeps each button from one drawing to the next, so that it keeps the focus. */
export class Buttons {
  private made = new Map<string, HTMLButtonElement>();

  constructor(private readonly redraw: () => void) {}

  during(table: Table, draw: (button: MakeButton) => void): void {
    const [earlier, focused] = [this.made, document.activeElement];
    this.made = new Map();
    draw((content, action, look = {}) => {
      const isMove = typeof action === 'string';
      const text = typeof content === 'string' ? content : content.textContent;
      let key = look.key ?? (isMove ? `move ${action}` : `${look.label ?? text}`);
      while (this.made.has(key)) key += '+';
      const element = earlier.get(key) ?? document.createElement('button');
      this.made.set(key, element);

      // A game that doesn't list its moves leaves them to the server.
      const playable = (move: string) =>
        table.canMove && (!table.legal.length || table.legal.includes(move));
      const disabled = !!look.disabled || (isMove && !playable(action));
      element.type = 'button';
      element.className = classes('button', look.kind);
      element.replaceChildren(content);
      setAttribute(element, 'aria-label', look.label);
      setAttribute(element, 'aria-pressed', look.pressed);
      setAttribute(element, 'aria-disabled', disabled);
      element.onclick = () => {
        if (disabled) return;
        if (isMove) table.play(action);
        else action();
        this.redraw();
      };
      return element;
    });
    // An element that is moved within the page loses the focus.
    const kept = [...this.made.values()].find((element) => element === focused);
    if (kept && document.activeElement !== kept) kept.focus({ preventScroll: true });
  }
}
