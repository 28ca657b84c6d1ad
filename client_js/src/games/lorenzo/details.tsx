// Details on hover, on focus, or in a dialog on a tap.
import type { Signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Popup, useTable } from './table';

const GAP = 8;

export interface Hovered {
  anchor: Element;
  content: ComponentChildren;
}

export function useHover(content: ComponentChildren) {
  const { hover } = useTable();
  return {
    onPointerEnter({ pointerType, currentTarget }: PointerEvent) {
      if (pointerType === 'mouse') hover(currentTarget as Element, content);
    },
    onPointerLeave: () => hover(null),
    onFocusIn({ target }: FocusEvent) {
      if ((target as Element).matches(':focus-visible')) hover(target as Element, content);
    },
    onFocusOut: () => hover(null),
  };
}

/** Pictures for the eye, and words in their place for a screen reader. */
export function Spoken(props: { as: string; children: ComponentChildren }) {
  return (
    <>
      <span class="sr-only">{props.as}</span>
      <span class="lz-seen" aria-hidden="true">
        {props.children}
      </span>
    </>
  );
}

interface InspectableProps extends Popup {
  class: string;
  label: string;
  children: ComponentChildren;
}

export function Inspectable({ class: name, label, children, ...popup }: InspectableProps) {
  const { open } = useTable();
  return (
    <button type="button" class={name} onClick={() => open(popup)} {...useHover(popup.content)}>
      <Spoken as={label}>{children}</Spoken>
    </button>
  );
}

/** Beside its anchor, on the side with more room, and always within the table. */
export function HoverCard({ hovered }: { hovered: Signal<Hovered | null> }) {
  const element = useRef<HTMLDivElement>(null);
  const shown = hovered.value;
  useLayoutEffect(() => {
    const card = element.current;
    const table = card?.parentElement?.getBoundingClientRect();
    if (!shown || !card || !table) return;
    const anchor = shown.anchor.getBoundingClientRect();
    const onLeft = anchor.left - table.left > table.right - anchor.right;
    const left = onLeft ? anchor.left - GAP - card.offsetWidth : anchor.right + GAP;
    const within = (at: number, most: number) => `${Math.max(0, Math.min(at, most))}px`;
    card.style.left = within(left - table.left, table.width - card.offsetWidth);
    card.style.top = within(anchor.top - table.top, table.height - card.offsetHeight);
  }, [shown]);
  return (
    shown && (
      // The anchor's own label says the same to a screen reader.
      <div ref={element} class="lz-hover reading" aria-hidden="true" inert>
        {shown.content}
      </div>
    )
  );
}
