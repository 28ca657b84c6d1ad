// Other people's boards: beside one's own, or all together for a spectator.

import { useMemo } from 'preact/hooks';
import { classes } from '../../ui/button';
import { isolated } from '../../ui/names';
import type { Racer } from '../../wire/mahjong';
import { type Place, tilesAt } from './geometry';
import type { Props } from './picking';
import { Silhouette } from './silhouette';
import { HeapPicture } from './tile';
import './race.css';

function Progress({ name, racer, total }: { name: string; racer: Racer; total: number }) {
  const state = racer.out ? 'out, ' : racer.stuck ? 'stuck, ' : '';
  return (
    <div class="mj-progress small">
      <bdi>{name}</bdi>
      <span>{racer.left ? `${state}${racer.left} left` : 'cleared'}</span>
      <progress max={total} value={total - racer.left} aria-label={`${name}’s progress`} />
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

export function Rivals({ table: { view, names, seat, restart } }: { table: Props }) {
  // Whoever may restart holds every seat, and must be told whose board this is.
  const ownName = restart ? `${isolated(names[seat ?? 0] ?? '')} (playing)` : 'You';
  return (
    <ul class="mj-rivals" aria-label="The race">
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
          <Progress
            name={at === seat ? ownName : (names[at] ?? '')}
            racer={racer}
            total={view.places.length}
          />
        </li>
      ))}
    </ul>
  );
}

export function Gallery({ table: { view, names } }: { table: Props }) {
  const secret = view.racers.some(({ faces }) => !faces);
  return (
    <div class={classes('mj-gallery', secret && 'secret')}>
      {secret && (
        <div class="mj-veil">
          <Silhouette places={view.places} />
          <p class="card small">In a tournament the boards stay secret until the end.</p>
        </div>
      )}
      <ul aria-label="The race" data-racers={view.racers.length}>
        {view.racers.map((racer, at) => (
          <li key={at} class={classes('mj-racer', racer.out && 'out')}>
            <Progress name={names[at] ?? ''} racer={racer} total={view.places.length} />
            {racer.faces && (
              <div class="mj-their-board">
                <TheirHeap
                  places={view.places}
                  faces={racer.faces}
                  label={`${names[at]}’s board`}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
