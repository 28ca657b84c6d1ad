import { ControlsHelp } from './controls-help';
import { Diagram } from './diagram';
import { foreseeKalah } from './foresee';

function Example({ ring, pit, children }: { ring: number[]; pit?: number; children: string }) {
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
      <h2>The aim</h2>
      <p>
        Gather more stones in your store than your opponent does. You own the row of pits nearest to
        you, and the big store at its right-hand end. The colours of the stones don't matter.
      </p>
      <h2>Sowing</h2>
      <p>
        On your turn, pick up all the stones in one of your pits. Drop them one by one into the pits
        that follow, anticlockwise. Your own store gets a stone as you pass it; your opponent's
        store never does.
      </p>
      <Example ring={START} pit={5}>
        Pit 5 holds four stones: one goes to pit 6, one to your store, and two to your opponent.
      </Example>
      <h2>An extra turn</h2>
      <p>If your last stone lands in your store, you go again, as often as you can manage it.</p>
      <Example ring={START} pit={3}>
        Pit 3 is four steps from your store and holds four stones, so you go again.
      </Example>
      <h2>Capturing</h2>
      <p>
        If your last stone lands in an empty pit of your own, it goes to your store, with all the
        stones in the pit that faces it. Then your turn is over.
      </p>
      <Example ring={[1, 3, 2, 5, 0, 4, 6, 2, 7, 1, 3, 5, 2, 7]} pit={2}>
        Pit 2 ends in your empty pit 5. You take that stone and the seven that face it.
      </Example>
      <h2>The end</h2>
      <p>
        The game ends as soon as either row is empty. Each player adds the stones left in their own
        row to their store, and the fuller store wins.
      </p>
      <Example ring={[0, 0, 0, 0, 0, 1, 25, 0, 3, 0, 2, 1, 0, 16]} pit={6}>
        Your last move empties your row. Your opponent keeps their six stones, and you win 26 to 22.
      </Example>
      <h2>Variations</h2>
      <ul>
        <li>A row can have 1 to 12 pits, each starting with 1 to 24 stones.</li>
        <li>Captures can be allowed only when the facing pit has stones, or be turned off.</li>
        <li>Equal scores can be a draw, or a win for whoever sowed last.</li>
      </ul>
      <ControlsHelp />
    </>
  );
}
