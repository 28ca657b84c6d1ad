import { t } from '@lingui/core/macro';
import { Trans } from '#trans';
import { Art, VIEW_BOX } from './art';
import { enclosed, SQUARES } from './squares';

interface DiagramProps {
  /** Rows from the top, with spaces between them. */
  rows: string;
  considered?: string;
  played?: string;
  children: string;
}

function Diagram({ rows, considered, played, children }: DiagramProps) {
  const board = rows.replaceAll(' ', '').padEnd(64, '.');
  const open = [...SQUARES.keys()].filter((n) => board[n] === '.' && enclosed(board, n, 0).length);
  return (
    <figure>
      <svg viewBox={VIEW_BOX} width="280" aria-hidden="true">
        <Art
          board={board}
          open={considered || played ? [] : open}
          considered={considered ? SQUARES.indexOf(considered) : undefined}
          last={played ? { square: SQUARES.indexOf(played), runs: [] } : undefined}
        />
      </svg>
      <figcaption>{children}</figcaption>
    </figure>
  );
}

export default function Rules() {
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>{t`Have more discs of your colour on the board when the game ends. Black moves first.`}</p>
      <Diagram rows="........ ........ ........ ...ox... ...xo...">{t`The start. The dots mark black's four moves: d3, c4, f5 and e6.`}</Diagram>
      <h2>{t`A move`}</h2>
      <p>
        <Trans>
          Put a disc on an empty square so that it traps a straight, unbroken line of your
          opponent's discs between itself and another disc of yours. Lines run across, down or
          diagonally, and you must trap at least one.
        </Trans>
      </p>
      <p>
        <Trans>
          Every trapped line turns to your colour. The discs that turn trap nothing themselves.
        </Trans>
      </p>
      <div class="reversi-pair">
        <Diagram
          rows="........ ........ ...oox.. ..oox... ..xoo... .....x.."
          considered="c3"
        >{t`Black plays c3, which traps lines in three directions.`}</Diagram>
        <Diagram
          rows="........ ........ ..xxxx.. ..xxx... ..xox... .....x.."
          played="c3"
        >{t`Five discs turn. The one on d5 stays white.`}</Diagram>
      </div>
      <h2>{t`Passing`}</h2>
      <p>
        <Trans>
          If you can move, you must. If you can't, your turn is passed for you, and your opponent
          moves again.
        </Trans>
      </p>
      <h2>{t`The end`}</h2>
      <p>
        <Trans>
          The game ends when neither player can move, usually because the board is full. Whoever has
          more discs wins, and equal numbers are a draw. Empty squares count for nobody.
        </Trans>
      </p>
      <h2>{t`A tip`}</h2>
      <p>
        <Trans>
          A disc in a corner can never be turned. Be slow to play next to an empty corner, since
          that often hands it to your opponent.
        </Trans>
      </p>
      <h2>{t`At the board`}</h2>
      <p>
        <Trans>
          Click or tap a square with a dot. Point at it first to see what it would turn. A red spot
          marks the last move.
        </Trans>
      </p>
      <p>
        <Trans>
          Or reach the board with <kbd>Tab</kbd>, move with the arrow keys, jump to the next square
          that you can play with <kbd>N</kbd>, and play it with <kbd>Enter</kbd>.
        </Trans>
      </p>
    </>
  );
}
