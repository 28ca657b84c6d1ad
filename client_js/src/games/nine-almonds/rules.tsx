import { t } from '@lingui/core/macro';
import { Trans } from '#trans';
import { SIDE, Still } from './art';
import { afterChain, FEWEST_MOVES, START } from './chain';

const EXAMPLE = ['c3', 'c5', 'e3'];

function Figure(props: { caption: string; almonds: string[]; chain?: string[] }) {
  return (
    <figure>
      <svg viewBox={`0 0 ${SIDE} ${SIDE}`} width="220" aria-hidden="true">
        <Still {...props} />
      </svg>
      <figcaption>{props.caption}</figcaption>
    </figure>
  );
}

export default function Rules() {
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>
        <Trans>
          Nine almonds lie in the middle of a board of 25 squares. Take eight of them, and leave the
          last on the star, c3, in as few moves as you can. The best possible is {FEWEST_MOVES}.
        </Trans>
      </p>
      <div class="puzzle-figures">
        <Figure almonds={START} caption={t`The start: nine almonds, from b2 to d4.`} />
        <Figure almonds={['c3']} caption={t`Solved: one almond, on c3.`} />
      </div>
      <h2>{t`Moving`}</h2>
      <ul>
        <li>
          <Trans>
            An almond <b>jumps</b> over a neighbour to the empty square just beyond: across, up,
            down or diagonally. The neighbour is taken at once. There are no plain steps.
          </Trans>
        </li>
        <li>
          <Trans>
            A <b>move</b> is one or more jumps by the same almond. It may turn corners, and may land
            on any square that is empty by then, even the one where it began.
          </Trans>
        </li>
        <li>{t`You may stop after any jump. Picking the almond up again is a new move.`}</li>
      </ul>
      <div class="puzzle-figures">
        <Figure almonds={START} chain={EXAMPLE} caption={t`One move of two jumps: c3-c5-e3.`} />
        <Figure almonds={afterChain(START, EXAMPLE)} caption={t`It has taken c4 and d4.`} />
      </div>
      <p>
        <Trans>
          You are <b>stuck</b> when nothing can jump, and that includes a last almond off the star.
          Undo as far as you like: moves that you take back don't count.
        </Trans>
      </p>
      <h2>{t`Playing here`}</h2>
      <p>
        <Trans>
          Pick an almond, then each square that it lands on. The move ends by itself when the almond
          can go no further. To stop sooner, press it again or choose End move. A hint shows the
          first move of a shortest solution, or how far to go back.
        </Trans>
      </p>
      <p>
        <Trans>
          By keyboard, the arrows move about the board, <kbd>Enter</kbd> picks and lands,{' '}
          <kbd>Esc</kbd> takes a jump back, <kbd>Ctrl</kbd>+<kbd>Z</kbd> undoes, <kbd>Ctrl</kbd>+
          <kbd>Y</kbd> redoes and <kbd>H</kbd> asks for a hint.
        </Trans>
      </p>
      <p>
        <Trans>
          In a terminal, a square is typed by its name or as <i>x,y</i> from 0: a1 is 0,0, e1 is 4,0
          and c3 is 2,2.
        </Trans>
      </p>
      <p class="soft small">
        <Trans>
          The puzzle is number 229 in H. E. Dudeney's <i>Amusements in Mathematics</i>.
        </Trans>
      </p>
    </>
  );
}
