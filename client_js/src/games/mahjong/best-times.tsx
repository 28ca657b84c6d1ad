// The best times of this browser, for each layout, with tournament games apart.
import { plural, t } from '@lingui/core/macro';
import { formatDate, formatList } from '../../i18n/formats';
import { classes } from '../../ui/button';
import { stored } from '../../ui/stored';
import type { View } from '../../wire/mahjong';
import type { Place } from './geometry';
import { layoutName, layoutOf } from './layouts';
import type { Watch } from './stopwatch';
import { duration, hintCount } from './words';

export const HINT_PRICE = 30_000;
export const SHUFFLE_PRICE = 60_000;
const TIMES_KEPT = 5;

interface Entry {
  /** In milliseconds, with the price of help. */
  time: number;
  number: number | null;
  date: number;
  hints: number;
  shuffles: number;
  restarted: boolean;
}

const tables = stored<{ [layout: string]: Entry[] }>('mahjong-times', {});

function tableName(layout: string | Place[], tournament: boolean): string {
  const hash = (sum: number, part: number) => (Math.imul(sum, 31) + part) >>> 0;
  const name = typeof layout === 'string' ? layout : layout.flat().reduce(hash, layout.length);
  return `${name}${tournament ? ' tournament' : ''}`;
}

export function bestTimes(layout: string | Place[], tournament: boolean): Entry[] {
  return tables.value[tableName(layout, tournament)] ?? [];
}

export function withHelp(view: View, watch: Watch, played: number): number {
  return played + watch.hints * HINT_PRICE + view.shuffles * SHUFFLE_PRICE;
}

export function helpTaken(hints: number, shuffles: number): string[] {
  const shuffled = plural(shuffles, { one: '# shuffle', other: '# shuffles' });
  return [hints && hintCount(hints), shuffles && shuffled].filter((part) => part !== 0);
}

export function enterTime(view: View, watch: Watch, played: number): void {
  const { number, shuffles, tournament } = view;
  const { hints, restarted } = watch;
  const time = withHelp(view, watch, played);
  const layout = layoutOf(view);
  // Two tabs on one game both see it end.
  const others = bestTimes(layout, tournament).filter(
    (old) => old.number !== number || old.time !== time,
  );
  const entries = [...others, { time, number, date: Date.now(), hints, shuffles, restarted }];
  const best = entries.sort((a, b) => a.time - b.time).slice(0, TIMES_KEPT);
  tables.value = { ...tables.value, [tableName(layout, tournament)]: best };
}

/** `latest` is a time to pick out. */
export function BestTimes({ view, latest }: { view: View; latest?: number }) {
  const entries = bestTimes(layoutOf(view), view.tournament);
  const layout = layoutName({ layout: layoutOf(view) });
  if (!entries.length) {
    return (
      <p class="soft small">
        {view.tournament
          ? t`Best times: ${layout}, tournament. None yet.`
          : t`Best times: ${layout}. None yet.`}
      </p>
    );
  }
  const title = view.tournament ? t`Best times: ${layout}, tournament` : t`Best times: ${layout}`;
  return (
    <table class="mj-times small">
      <caption class="field-label">{title}</caption>
      <tbody>
        {entries.map(({ time, date, hints, shuffles, restarted }) => (
          <tr key={date} class={classes(time === latest && 'latest')}>
            <th scope="row">{duration(time)}</th>
            <td>
              {formatList(
                [...helpTaken(hints, shuffles), ...(restarted ? [t`restarted`] : [])],
                'unit',
              )}
            </td>
            <td>{formatDate(date)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
