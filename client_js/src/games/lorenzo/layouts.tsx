// The same parts, side by side on a laptop and in tabs on a phone.
import { t } from '@lingui/core/macro';
import { useLayoutEffect, useState } from 'preact/hooks';
import { classes } from '../../ui/button';
import { useGrid } from '../../ui/grid';
import { isKind, space } from './box';
import { Church } from './church';
import { Spoken } from './details';
import { Families, Purse } from './families';
import { Log } from './log';
import { Opening } from './opening';
import { Prompt } from './prompt';
import { ScoreSheet } from './score';
import { Status } from './status';
import { useTable } from './table';
import { Towers } from './towers';
import { Town } from './town';

/** The whole table, in ems. */
const SPREAD = { width: 97, height: 46 };

/** The classes for a box of that many pixels. */
export function layoutFor(width: number, height: number): string {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  // The spread's text shrinks to fit, but not for a reader who has asked for large text.
  const smallest = rem > 16 ? rem : 11;
  if (Math.min(width / SPREAD.width, height / SPREAD.height) >= smallest) return 'spread';
  if (width < 30 * rem || width <= 1.3 * height) return 'tabbed';
  return height < 22 * rem ? 'tabbed sideways' : 'tabbed sideways tall';
}

function Centre() {
  const { final, round } = useTable().view;
  return final ? <ScoreSheet final={final} /> : round ? <Towers /> : <Opening />;
}

export function Spread() {
  return (
    <>
      <Prompt />
      <div class="lz-city">
        <Centre />
        <Town />
        <Church />
      </div>
      <div class="lz-side">
        <Status />
        <Families />
        <Log />
      </div>
    </>
  );
}

/** Where there is height to spare beside the pane, the families stay in sight. */
export function Tabs({ tall }: { tall: boolean }) {
  const { view, seat, actor, legal } = useTable();
  const [shown, show] = useState(0);
  const grid = useGrid(4, 1);
  const wantsCentre =
    actor === 'extra'
      ? view.agenda?.[0]?.effect.type === 'extra_card'
      : Boolean(view.final || view.packet);
  useLayoutEffect(() => {
    if (wantsCentre) show(0);
  }, [wantsCentre]);

  const lit = new Set(
    legal.filter((move) => move.startsWith(`${actor} `)).map((move) => move.split(' ')[1] ?? ''),
  );
  const zones = [...lit].map((id) => space(id).zone);
  const inTowers = zones.filter(isKind).length;
  const tabs: [name: string, lit: number][] = [
    [
      view.final
        ? t({ message: 'Score', context: 'lorenzo' })
        : view.round
          ? t({ message: 'Towers', context: 'lorenzo' })
          : t({ message: 'Set-up', context: 'lorenzo' }),
      inTowers,
    ],
    [t({ message: 'Town', context: 'lorenzo' }), actor === 'extra' ? 0 : zones.length - inTowers],
    [t({ message: 'Families', context: 'lorenzo' }), 0],
    [t({ message: 'Log', context: 'lorenzo' }), 0],
  ];
  return (
    <>
      <div class="lz-controls">
        <Prompt />
        <Status />
        {tall ? shown !== 2 && <Families /> : seat !== null && <Purse seat={seat} />}
        <div class="lz-tabs" role="tablist" aria-label={t`Parts of the table`}>
          {tabs.map(([name, count], at) => (
            <button
              key={at}
              type="button"
              role="tab"
              aria-selected={shown === at}
              onClick={() => show(at)}
              {...grid.cell(at, 0)}
            >
              {name}
              {count > 0 && (
                <span class="lz-count">
                  <Spoken as={t({ message: `${count} open`, context: 'lorenzo' })}>{count}</Spoken>
                </span>
              )}
            </button>
          ))}
        </div>
      </div>
      <div
        key={shown}
        class={classes('lz-pane', shown < 2 && 'lz-city')}
        role="tabpanel"
        aria-label={tabs[shown]?.[0]}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
      >
        {shown === 0 && <Centre />}
        {shown === 1 && <Town />}
        {shown === 1 && <Church />}
        {shown === 2 && <Families />}
        {shown === 3 && <Log />}
      </div>
    </>
  );
}
