import { t } from '@lingui/core/macro';
import { Trans } from '#trans';
import { HINT_PRICE, SHUFFLE_PRICE } from './best-times';
import type { Place } from './geometry';
import { HeapPicture, TileIcon } from './tile';
import './rules.css';

const suit = (name: string) => Array.from({ length: 9 }, (_, rank) => `${name}-${rank + 1}`);
const kinds = (kind: string, names: string) => names.split(' ').map((name) => `${kind}-${name}`);

const families = (): [caption: string, faces: string[]][] => [
  [t({ message: 'Circles', context: 'mahjong' }), suit('circle')],
  [t`Bamboo. The bird is the 1.`, suit('bamboo')],
  [t({ message: 'Characters', context: 'mahjong' }), suit('character')],
  [
    t`Winds and dragons`,
    [...kinds('wind', 'east south west north'), ...kinds('dragon', 'red green white')],
  ],
  [t`Flowers: any two match.`, kinds('flower', 'plum orchid chrysanthemum bamboo')],
  [t`Seasons: any two match.`, kinds('season', 'spring summer autumn winter')],
];

const EXAMPLE: [...Place, string][] = [
  [0, 0, 0, 'dragon-red'],
  [2, 0, 0, 'circle-5'],
  [4, 0, 0, 'wind-east'],
  [6, 0, 0, 'bamboo-3'],
  [8, 0, 0, 'circle-5'],
  [0, 2, 0, 'character-7'],
  [2, 2, 0, 'dragon-red'],
  [4, 2, 0, 'bamboo-6'],
  [6, 2, 0, 'circle-2'],
  [8, 2, 0, 'flower-plum'],
  [7, 1, 1, 'dragon-red'],
];

export default function Rules() {
  const [hintSeconds, shuffleSeconds] = [HINT_PRICE / 1000, SHUFFLE_PRICE / 1000];
  return (
    <>
      <h2>{t`The aim`}</h2>
      <p>
        <Trans>
          Clear the board by taking tiles off two at a time. The two must match, and both must be
          free. Every deal can be won, but a wrong pair can bury the tile that you need later, and
          sometimes only luck tells you which pair is wrong.
        </Trans>
      </p>

      <h2>{t`Free tiles`}</h2>
      <p>
        <Trans>
          A tile is free when nothing lies on it, not even on a corner, and its left or its right
          side is open. Tiles above and below it in the picture don’t matter.
        </Trans>
      </p>
      <figure class="mj-example">
        <HeapPicture
          places={EXAMPLE.map(([x, y, z]) => [x, y, z])}
          tiles={EXAMPLE.map(([x, y, z, face], id) => ({ id, x, y, z, face }))}
          label={t`Two rows of five tiles, with one more on top at the right`}
          shadeBlocked
        />
        <figcaption>
          <Trans>
            The three bright tiles are free, so the two bright red dragons can go. The third is
            blocked on both sides.
          </Trans>
        </figcaption>
      </figure>

      <h2>{t`Matching tiles`}</h2>
      <p>
        <Trans>
          There are four of each tile, and a tile matches only its own kind. Flowers and seasons
          come once each, and match within their family.
        </Trans>
      </p>
      {families().map(([caption, faces]) => (
        <figure key={caption} class="mj-family">
          <div class="unmirrored">
            {faces.map((face) => (
              <TileIcon key={face} face={face} named />
            ))}
          </div>
          <figcaption>{caption}</figcaption>
        </figure>
      ))}

      <h2>{t`Help, and its price`}</h2>
      <ul>
        <li>
          <Trans>
            <b>Undo</b> and <b>Redo</b> are free, also when you are stuck.
          </Trans>
        </li>
        <li>
          <Trans>
            A <b>Hint</b> looks for a pair after which you can still win. Ask again to see the other
            open pairs, or select a tile first to see its partners. It adds {hintSeconds} seconds to
            your time, once in a position.
          </Trans>
        </li>
        <li>
          <Trans>
            A <b>Shuffle</b> deals the remaining faces again, so that they can be won. It adds{' '}
            {shuffleSeconds} seconds. Some remains, such as one tile on another, are past help.
          </Trans>
        </li>
        <li>
          <Trans>
            <b>Restart</b> brings back the same deal and a fresh timer. Such a time is marked.
          </Trans>
        </li>
      </ul>
      <p>
        <Trans>
          The timer starts with your first pair. It stops while you are stuck, paused or away from
          the page. This browser keeps your five best times for each layout.
        </Trans>
      </p>

      <h2>{t`Tournament mode`}</h2>
      <p>
        <Trans>
          There is no undo, redo, hint, shuffle or pane of removed tiles, and no restart before the
          end. When no pair is open, your game is over.
        </Trans>
      </p>

      <h2>{t`Races`}</h2>
      <p>
        <Trans>
          Two to four players get the same deal, each on a board of their own, and play at their own
          pace. The first to clear wins. You can see the others’ boards, and so the pairs that they
          take, and everyone is told when someone takes a hint. In a tournament race you see only
          how many tiles the others have left, and if everyone gets stuck, the fewest tiles win.
        </Trans>
      </p>
      <p>
        <Trans>
          With a clock, everyone’s time starts with the first pair that anyone takes, and each new
          pair earns the increment. A pair that you take again after an undo earns nothing. When
          your time is up you have finished, but not lost: once everyone has finished, the fewest
          tiles left win. A pause stops the time and hides every board.
        </Trans>
      </p>

      <h2>{t`Keys and gestures`}</h2>
      <p>
        <Trans>
          The arrow keys move between free tiles, <kbd>Enter</kbd> or <kbd>Space</kbd> selects one,
          and <kbd>Esc</kbd> lets it go. <kbd>H</kbd> is a hint, <kbd>P</kbd> a pause, and{' '}
          <kbd>Ctrl</kbd>+<kbd>Z</kbd> and <kbd>Ctrl</kbd>+<kbd>Y</kbd> undo and redo. Pinch, or
          hold <kbd>Ctrl</kbd> and turn the wheel, to zoom; drag to pan. The Lantern is the layout
          for an upright phone.
        </Trans>
      </p>
    </>
  );
}
