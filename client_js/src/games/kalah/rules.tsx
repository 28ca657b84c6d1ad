import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { Trans } from '#trans';
import { ControlsHelp } from './controls-help';
import { Diagram } from './diagram';
import { foreseeKalah } from './foresee';

interface ExampleProps {
  ring: number[];
  pit?: number;
  children: ComponentChildren;
}

function Example({ ring, pit, children }: ExampleProps) {
  return (
    <Diagram look="kalah" ring={ring} events={pit ? foreseeKalah()(ring, pit - 1) : []}>
      {children}
    </Diagram>
  );
}

const START = [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0];

export default function Rules() {
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>
        <Trans>
          Gather more stones in your store than your opponent does. You own the row of pits nearest
          to you, and the big store at its right-hand end. The colours of the stones don't matter.
        </Trans>
      </p>
      <h2>{t`Sowing`}</h2>
      <p>
        <Trans>
          On your turn, pick up all the stones in one of your pits. Drop them one by one into the
          pits that follow, anticlockwise. Your own store gets a stone as you pass it; your
          opponent's store never does.
        </Trans>
      </p>
      <Example ring={START} pit={5}>
        <Trans>
          Pit 5 holds four stones: one goes to pit 6, one to your store, and two to your opponent.
        </Trans>
      </Example>
      <h2>{t`An extra turn`}</h2>
      <p>
        <Trans>
          If your last stone lands in your store, you go again, as often as you can manage it.
        </Trans>
      </p>
      <Example
        ring={START}
        pit={3}
      >{t`Pit 3 is four steps from your store and holds four stones, so you go again.`}</Example>
      <h2>{t`Capturing`}</h2>
      <p>
        <Trans>
          If your last stone lands in an empty pit of your own, it goes to your store, with all the
          stones in the pit that faces it. Then your turn is over.
        </Trans>
      </p>
      <Example
        ring={[1, 3, 2, 5, 0, 4, 6, 2, 7, 1, 3, 5, 2, 7]}
        pit={2}
      >{t`Pit 2 ends in your empty pit 5. You take that stone and the seven that face it.`}</Example>
      <h2>{t`The end`}</h2>
      <p>
        <Trans>
          The game ends as soon as either row is empty. Each player adds the stones left in their
          own row to their store, and the fuller store wins.
        </Trans>
      </p>
      <Example ring={[0, 0, 0, 0, 0, 1, 25, 0, 3, 0, 2, 1, 0, 16]} pit={6}>
        <Trans>
          Your last move empties your row. Your opponent keeps their six stones, and you win 26 to
          22.
        </Trans>
      </Example>
      <h2>{t`Variations`}</h2>
      <ul>
        <li>{t`A row can have 1 to 12 pits, each starting with 1 to 24 stones.`}</li>
        <li>{t`Captures can be allowed only when the facing pit has stones, or be turned off.`}</li>
        <li>{t`Equal scores can be a draw, or a win for whoever sowed last.`}</li>
      </ul>
      <ControlsHelp />
    </>
  );
}
