// The pieces that are not on the board. A placed one leaves its slot empty, so the rest stay put.
import { t } from '@lingui/core/macro';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from '../../ui/button';
import type { useDrag } from './drag';
import { Tile } from './frame';

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -1000,
  End: 1000,
};

interface Props {
  all: number[];
  unused: number[];
  open: boolean;
  chosen: number | null;
  hinted: number | null;
  dragged: number | undefined;
  handle: ReturnType<typeof useDrag>['handle'];
  onPress(piece: number): void;
}

export function Tray({ all, unused, open, chosen, hinted, dragged, handle, onPress }: Props) {
  const tray = useRef<HTMLFieldSetElement>(null);
  const [focused, setFocused] = useState(Number.NEGATIVE_INFINITY);
  const tabStop = unused.find((piece) => piece >= focused) ?? unused.at(-1);
  const slot = (piece?: number | null) =>
    tray.current?.querySelector<HTMLElement>(`[data-slot="${piece}"]`);
  useLayoutEffect(() => {
    slot(hinted)?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [hinted]);

  function step(event: KeyboardEvent, piece: number): void {
    const by = STEPS[event.key];
    if (!by || event.altKey) return;
    event.preventDefault();
    slot(unused[Math.max(0, Math.min(unused.indexOf(piece) + by, unused.length - 1))])?.focus();
  }

  const digits = Math.max(...all.map((piece) => String(piece).length));
  return (
    <fieldset
      ref={tray}
      class={classes('magic-tray unmirrored', all.length > 16 ? 'many' : 'few')}
      aria-label={t`Pieces`}
      style={{ '--digits': digits, '--count': all.length, '--size': Math.sqrt(all.length) }}
    >
      {all.map((piece) =>
        unused.includes(piece) ? (
          <button
            key={piece}
            type="button"
            class={classes('magic-slot', piece === hinted && 'hinted')}
            data-slot={piece}
            aria-label={t`Piece ${piece}`}
            aria-pressed={piece === chosen}
            aria-disabled={!open}
            tabIndex={piece === tabStop ? 0 : -1}
            onFocus={() => setFocused(piece)}
            onKeyDown={(event) => step(event, piece)}
            {...(open && handle(piece, () => onPress(piece)))}
          >
            <Tile piece={piece} class={piece === dragged && 'faint'} />
          </button>
        ) : (
          <span key={piece} class="magic-slot vacant" data-slot={piece} />
        ),
      )}
    </fieldset>
  );
}
