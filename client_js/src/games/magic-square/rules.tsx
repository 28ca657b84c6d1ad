import { t } from '@lingui/core/macro';
import { Trans } from '#trans';
import { Frame, Tile } from './frame';
import { piecesOf } from './pieces';

/** `rows` start at row 1, which is drawn at the bottom. */
function Figure({ rows, caption }: { rows: number[][]; caption: string }) {
  const pieces = piecesOf(rows);
  return (
    <figure>
      <div class="magic-figure" aria-hidden="true">
        <Frame size={3} lowest={1} target={15} pieces={pieces}>
          {(square) => (
            <span key={square} class="magic-square">
              <Tile piece={pieces.get(square) ?? 0} />
            </span>
          )}
        </Frame>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

export default function Rules() {
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>
        <Trans>
          There are as many pieces as squares, numbered one after another. Fill the board so that
          every row, every column and both long diagonals have the same sum. With the pieces 1 to 9
          that is 15; on a board of size 4 it is 34, and on size 5 it is 65.
        </Trans>
      </p>
      <div class="puzzle-figures">
        <Figure
          rows={[
            [2, 7, 6],
            [9, 5, 1],
            [4, 3, 8],
          ]}
          caption={t`Magic: all eight lines make 15.`}
        />
        <Figure
          rows={[
            [9, 2, 4],
            [1, 6, 8],
            [5, 7, 3],
          ]}
          caption={t`Not magic: one diagonal makes 18.`}
        />
      </div>
      <h2>{t`Moving`}</h2>
      <ul>
        <li>{t`Put any unused piece on any empty square, or lift a piece off again.`}</li>
        <li>
          <Trans>
            The sums stand at the ends of their lines, and the diagonals' in the corners. A full
            line turns green if it is right, and red if it is not.
          </Trans>
        </li>
        <li>
          <Trans>
            A full board that is not magic is <b>stuck</b>. Move pieces, undo, or restart.
          </Trans>
        </li>
      </ul>
      <h2>{t`Sizes`}</h2>
      <p>
        <Trans>
          Choose a size from 1 to 12, and a lowest piece from −999 to 999.{' '}
          <b>Size 2 has no solution</b>; every other size has. For size <i>n</i> the sum is <i>n</i>{' '}
          × (lowest + highest) ÷ 2.
        </Trans>
      </p>
      <h2>{t`Playing here`}</h2>
      <p>
        <Trans>
          Drag a piece to a square, onto another to swap them, or off the board to lift it. Or press
          a piece and a square, in either order. A hint shows a piece that leads to a solution;
          press it to put it there. On a large, crowded board the search may give up, and says so.
        </Trans>
      </p>
      <p>
        <Trans>
          By keyboard, the arrows move about the board. Type a number to put that piece down, with{' '}
          <kbd>Enter</kbd> if it could be the start of a longer one. <kbd>Delete</kbd> lifts,{' '}
          <kbd>Ctrl</kbd>+<kbd>Z</kbd> undoes, <kbd>Ctrl</kbd>+<kbd>Y</kbd> redoes and <kbd>H</kbd>{' '}
          asks for a hint.
        </Trans>
      </p>
      <p>
        <Trans>
          In a terminal, a square is typed by its name or as <i>x,y</i> from 0: a1, at the bottom
          left, is 0,0 and c1 is 2,0.
        </Trans>
      </p>
    </>
  );
}
