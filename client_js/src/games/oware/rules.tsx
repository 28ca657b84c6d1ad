import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { Trans } from '#trans';
import { ControlsHelp } from '../kalah/controls-help';
import { Diagram } from '../kalah/diagram';
import { foreseeOware } from './foresee';

interface ExampleProps {
  ring: number[];
  pit: number;
  children: ComponentChildren;
}

function Example({ ring, pit, children }: ExampleProps) {
  return (
    <Diagram look="oware" ring={ring} events={foreseeOware(ring, pit - 1)}>
      {children}
    </Diagram>
  );
}

export default function Rules() {
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>
        <Trans>
          Capture more than half of the 48 stones. You own the six pits nearest to you, and keep
          what you capture in the store on your right. These are the abapa rules.
        </Trans>
      </p>
      <h2>{t`Sowing`}</h2>
      <p>
        <Trans>
          Take turns. Pick up all the stones in one of your pits, and drop them one by one into the
          pits that follow, anticlockwise. The stores get none. With 12 stones or more you go right
          round the board, and pass over the pit that you emptied.
        </Trans>
      </p>
      <Example
        ring={[4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0]}
        pit={5}
      >{t`Pit 5 holds four stones: one goes to pit 6, and three to your opponent.`}</Example>
      <h2>{t`Capturing`}</h2>
      <p>
        <Trans>
          If your last stone brings a pit of your opponent's to two or three stones, you capture
          them. Then look at the pit before it: you take that too if it holds two or three, and so
          on, back along their row until a pit doesn't.
        </Trans>
      </p>
      <Example ring={[3, 0, 6, 1, 5, 2, 6, 1, 4, 2, 1, 7, 3, 7]} pit={5}>
        <Trans>
          Pit 5 brings their pit 4 to two and their pit 3 to three, so you take five. Their pit 2
          ends the run.
        </Trans>
      </Example>
      <h2>{t`A grand slam takes nothing`}</h2>
      <p>
        <Trans>
          You may make a move that would capture every stone in your opponent's row, but it then
          captures none at all.
        </Trans>
      </p>
      <Example
        ring={[2, 0, 3, 1, 0, 2, 19, 1, 2, 0, 0, 0, 0, 18]}
        pit={6}
      >{t`Pit 6 would take all that your opponent has, so the stones stay where they fall.`}</Example>
      <h2>{t`Feeding`}</h2>
      <p>{t`If your opponent's row is empty, you must choose a move that puts a stone into it.`}</p>
      <Example
        ring={[2, 1, 0, 4, 1, 0, 21, 0, 0, 0, 0, 0, 0, 19]}
        pit={4}
      >{t`Only pit 4 reaches the empty row, so it is your only move.`}</Example>
      <h2>{t`The end`}</h2>
      <p>{t`The game ends in any of these cases:`}</p>
      <ul>
        <li>{t`Someone has captured 25 stones or more.`}</li>
        <li>{t`A player must feed, and can't.`}</li>
        <li>{t`A position comes up for the second time, with the same player to move.`}</li>
      </ul>
      <p>
        <Trans>
          Each player then adds the stones in their own row to their store. The fuller store wins,
          and 24 each is a draw.
        </Trans>
      </p>
      <ControlsHelp />
    </>
  );
}
