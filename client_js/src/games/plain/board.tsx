// The board of a game that brings none: its view as data, and its moves as buttons.
import { t } from '@lingui/core/macro';
import { useState } from 'preact/hooks';
import { unmirrored } from '../../i18n/formats';
import { Button } from '../../ui/button';
import { useInputGuard } from '../../ui/input-guard';
import type { AnyModule, Options } from '../catalog';
import type { BoardProps } from '../module';
import { humanise } from './schema';
import './plain.css';

const MAX_BUTTONS = 120;

const isScalar = (value: unknown) => value === null || typeof value !== 'object';

/** Rows of scalars, or strings of one length, are most likely a board. */
function asGrid(items: unknown[]): unknown[][] | null {
  if (items.every((row) => Array.isArray(row) && row.every(isScalar))) return items as unknown[][];
  const drawn = (row: unknown) =>
    typeof row === 'string' && row.length === String(items[0]).length && /[^\p{L}\d-]/u.test(row);
  const isPicture = items.length > 1 && items.every((row) => typeof row === 'string');
  return isPicture && items.some(drawn) ? items.map((row) => [...String(row)]) : null;
}

/** Objects of one shape, with nothing nested, read best as a table. */
function asRecords(items: unknown[]): object[] | null {
  const shape = (item: unknown) => Object.keys(item ?? {}).join();
  const fits = (item: unknown) =>
    !isScalar(item) &&
    shape(item) === shape(items[0]) &&
    Object.values(item as object).every(isScalar);
  return items.every((item) => fits(item) && !Array.isArray(item)) ? (items as object[]) : null;
}

function Data({ value }: { value: unknown }) {
  if (typeof value === 'boolean') return <>{value ? t`yes` : t`no`}</>;
  if (isScalar(value)) return <>{String(value ?? '–')}</>;
  if (!Array.isArray(value)) {
    return (
      <dl>
        {Object.entries(value as object).map(([name, part]) => (
          <div key={name}>
            <dt>{humanise(name)}</dt>
            <dd>
              <Data value={part} />
            </dd>
          </div>
        ))}
      </dl>
    );
  }
  if (!value.length) return <>{t`none`}</>;
  const records = asRecords(value);
  const grid = records?.map(Object.values) ?? asGrid(value);
  return grid ? (
    <table>
      {records && (
        <thead>
          <tr>
            {Object.keys(value[0]).map((name) => (
              <th key={name}>{humanise(name)}</th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {grid.map((row, y) => (
          <tr key={y}>
            {row.map((cell, x) => (
              <td key={x}>
                <Data value={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  ) : (
    <ol>
      {value.map((item, at) => (
        <li key={at}>
          <Data value={item} />
        </li>
      ))}
    </ol>
  );
}

function Board({
  view,
  legal,
  canMove,
  pending,
  play,
  seat,
  toMove,
  live,
}: BoardProps<unknown, unknown, Options>) {
  const [typed, setTyped] = useState('');
  const myTurn = live && seat !== null && toMove.includes(seat);
  const guard = useInputGuard(`${seat} ${legal}`);
  const submit = (event: Event) => {
    event.preventDefault();
    if (canMove) play(typed);
    setTyped('');
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long view is scrolled by keyboard
    <section class="plain-board card stack" aria-label={t`Position`} tabIndex={0}>
      <Data value={view} />
      {myTurn && (
        <fieldset class="field">
          <legend class="field-label">{t`Your move`}</legend>
          <div class="row">
            {legal.slice(0, MAX_BUTTONS).map((move) => (
              <Button
                key={move}
                kind={move === pending ? 'primary' : undefined}
                aria-disabled={!canMove}
                onClick={() => canMove && play(move)}
                {...guard}
              >
                {move}
              </Button>
            ))}
          </div>
          {(!legal.length || legal.length > MAX_BUTTONS) && (
            <form class="row" onSubmit={submit}>
              <input
                class="input"
                aria-label={t`Type a move`}
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
              <Button type="submit">{t({ message: 'Play', context: 'a move' })}</Button>
            </form>
          )}
        </fieldset>
      )}
    </section>
  );
}

export default {
  Board,
  Rules: () => <p>{t`This game comes without a rules page. The board offers every legal move.`}</p>,
  narrate: ({ seat, move }, names) => {
    const name = names[seat] ?? '';
    return move === '?' ? t`${name} has moved.` : t`${name} played ${{ move: unmirrored(move) }}.`;
  },
} satisfies AnyModule;
