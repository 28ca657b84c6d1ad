// Other people's boards: beside one's own, or all together for a spectator.

import { plural, t } from '@lingui/core/macro';
import { useMemo } from 'preact/hooks';
import { formatList } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { isolated } from '../../ui/names';
import type { Racer } from '../../wire/mahjong';
import { type Place, tilesAt } from './geometry';
import type { Props } from './picking';
import { Silhouette } from './silhouette';
import { HeapPicture } from './tile';
import { hintCount } from './words';
import './race.css';

function Progress({ table, at, name }: { table: Props; at: number; name: string }) {
  const { view, timeUp, hintsTaken } = table;
  const { left = 0, out, stuck } = view.racers[at] ?? {};
  const total = view.places.length;
  const hints = hintsTaken?.[at];
  const facts = [
    out
      ? t({ message: 'out', context: 'mahjong' })
      : timeUp?.includes(at)
        ? t({ message: 'time up', context: 'mahjong' })
        : stuck && t({ message: 'stuck', context: 'mahjong' }),
    left
      ? t({ message: plural(left, { one: '# left', other: '# left' }), context: 'mahjong' })
      : t({ message: 'cleared', context: 'mahjong' }),
    hints && hintCount(hints),
  ].filter((fact) => typeof fact === 'string');
  return (
    <div class="mj-progress small">
      <bdi>{name}</bdi>
      <span>{formatList(facts, 'unit')}</span>
      <progress max={total} value={total - left} aria-label={t`${name}’s progress`} />
    </div>
  );
}

/** Drawn again only when this board changes, not with every move in the race. */
function TheirHeap(props: { places: Place[]; faces: NonNullable<Racer['faces']>; label: string }) {
  const { places, faces, label } = props;
  return useMemo(
    () => <HeapPicture places={places} tiles={tilesAt(places, faces)} label={label} />,
    [faces.join(), label],
  );
}

export function Rivals({ table }: { table: Props }) {
  const { view, names, seat, newGame } = table;
  // Whoever is offered a new game holds every seat, and must be told whose board this is.
  const ownName = newGame ? t`${{ name: isolated(names[seat ?? 0] ?? '') }} (playing)` : t`You`;
  return (
    <ul class="mj-rivals reading" aria-label={t`The race`}>
      {view.racers.map((racer, at) => (
        <li key={at} class={classes('mj-racer', at === seat && 'own', racer.out && 'out')}>
          {racer.faces && (
            <div class="mj-thumb">
              <Silhouette
                places={view.places}
                left={tilesAt(view.places, racer.faces).map(({ x, y, z }) => [x, y, z])}
              />
            </div>
          )}
          <Progress table={table} at={at} name={at === seat ? ownName : (names[at] ?? '')} />
        </li>
      ))}
    </ul>
  );
}

export function Gallery({ table }: { table: Props }) {
  const { view, names } = table;
  const secret = view.racers.some(({ faces }) => !faces);
  return (
    <div class={classes('mj-gallery reading', secret && 'secret')}>
      {secret && (
        <div class="mj-veil">
          <Silhouette places={view.places} />
          <p class="card small">{t`In a tournament the boards stay secret until the end.`}</p>
        </div>
      )}
      <ul aria-label={t`The race`} data-racers={view.racers.length}>
        {view.racers.map((racer, at) => (
          <li key={at} class={classes('mj-racer', racer.out && 'out')}>
            <Progress table={table} at={at} name={names[at] ?? ''} />
            {racer.faces && (
              <div class="mj-their-board">
                <TheirHeap
                  places={view.places}
                  faces={racer.faces}
                  label={t`${{ name: names[at] ?? '' }}’s board`}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
