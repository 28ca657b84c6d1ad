import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { useErrorBoundary, useState } from 'preact/hooks';
import type { Game } from '../../games/catalog';
import { Button, classes } from '../../ui/button';
import { useBoardGuard, useInputGuard } from '../../ui/input-guard';
import { Loading } from '../../ui/lazy';
import { OneLine, withBriefNames } from '../../ui/names';
import './table.css';
import './table-sideways.css';

interface TableProps {
  game: Game;
  /** One for each seat. */
  plates: ComponentChildren[];
  nearest: number;
  board: ComponentChildren;
  /** Lies on top of the board. */
  overlay?: ComponentChildren;
  bar: ComponentChildren;
  panel: ComponentChildren;
  /** A replay's step buttons, which stay in sight with the board. */
  stepper?: ComponentChildren;
  /** Chat lines so far, to mark new ones while the panel is folded away. */
  lines?: number;
  /** Greys the table while what it shows may be out of date. */
  unsure?: boolean;
  ply: number;
}

function Guarded({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary(console.error);
  return error ? <Loading error={t`The board could not be drawn. The game is safe.`} /> : children;
}

/** The layout that live play and replay share. */
export function Table({ game, plates, nearest, lines = 0, ...parts }: TableProps) {
  const wide = game.module.layout === 'wide';
  const [unfolded, setUnfolded] = useState(false);
  const [linesSeen, setLinesSeen] = useState(lines);
  const unread = !unfolded && lines > linesSeen;
  const guard = useBoardGuard(!!parts.overlay);
  const toggle = () => {
    setUnfolded(!unfolded);
    setLinesSeen(lines);
  };
  const far = wide ? plates : [...plates.slice(nearest + 1), ...plates.slice(0, nearest)];
  const near = wide ? null : plates[nearest];
  return (
    <div
      class={classes(
        'table felt',
        wide && 'wide',
        unfolded && 'unfolded',
        parts.unsure && 'unsure',
      )}
      data-ply={parts.ply}
    >
      <h1 class="sr-only">{game.name}</h1>
      <div class="table-top">
        <div class="plates far">{far}</div>
        <div class="table-centre">
          <div class="table-board" inert={!!parts.overlay} {...guard}>
            <Guarded>{parts.board}</Guarded>
          </div>
          {parts.overlay && <div class="table-overlay">{parts.overlay}</div>}
        </div>
        <div class="plates near">{near}</div>
        {parts.bar}
        {parts.stepper && <div class="table-stepper card">{parts.stepper}</div>}
        {wide && (
          <Button
            class={classes('table-fold', unread && 'unread')}
            icon={unfolded ? 'close' : 'menu'}
            label={unread ? t`Moves, chat and more (new messages)` : t`Moves, chat and more`}
            aria-expanded={unfolded}
            onClick={toggle}
          />
        )}
      </div>
      <div class="panel card">{parts.panel}</div>
    </div>
  );
}

interface BarProps {
  headline: string;
  /** Those that the words may hold. */
  names?: string[];
  detail?: string;
  /** What must be read whole. The bar grows to hold it. */
  note?: string | null;
  /** Draws the eye: the viewer is being waited for. */
  calling?: boolean;
  /** What the buttons would do. They ignore input for a moment when it changes. */
  meaning?: string;
  children?: ComponentChildren;
}

/** The line under the board: how things stand, and what can be done about it. */
export function Bar({ headline, names = [], detail, note, calling, meaning, children }: BarProps) {
  const guard = useInputGuard(children ? `actions ${meaning}` : null);
  return (
    <div class={classes('bar card', calling && 'calling')}>
      <div class="bar-text">
        <strong class="bar-headline">
          <OneLine text={headline} names={names} />
        </strong>
        <p class="bar-detail small" title={detail}>
          {detail && withBriefNames(detail, names)}
        </p>
      </div>
      {children && (
        <div class="bar-actions" {...guard}>
          {children}
        </div>
      )}
      {note && <p class="bar-note small">{withBriefNames(note, names)}</p>}
    </div>
  );
}
