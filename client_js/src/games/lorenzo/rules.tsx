// The game taught in our own words, with the figures taken from its data.

import { t } from '@lingui/core/macro';
import type { ComponentChildren } from 'preact';
import { Trans } from '#trans';
import { BOX, card, KINDS, leader, MEMBERS, UNITS } from './box';
import { CardFace, CardSheet, ExcommunicationSheet, LeaderSheet } from './faces';
import { Die, Glyph, type GlyphName, Pawn } from './glyphs';
import { Amounts } from './pictograms';
import { Rulings } from './rulings';
import { heading } from './terms';
import './rules.css';

const key = (): [GlyphName, string][] => [
  ...UNITS.map((unit): [GlyphName, string] => [unit, heading(unit)]),
  ['privilege', t({ message: 'A council privilege', context: 'lorenzo' })],
  ['harvest', heading('harvest')],
  ['production', heading('production')],
  ['now', t`Happens at once`],
  ['always', t`Holds from now on`],
  ['end', t`Scores at the end`],
  ['card', t`A card of any kind`],
];
const EXAMPLES = [5, 50, 29, 79];
const ROLL = [3, 5, 2];

function Figures({ caption, rows }: { caption: string; rows: [string, number[]][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll, so the keyboard must reach it
    <section class="lz-figures" aria-label={caption} tabIndex={0}>
      <table>
        <tbody>
          {rows.map(([title, figures]) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {figures.map((figure) => (
                <td>{figure}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Gallery({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details class="lz-gallery">
      <summary>{title}</summary>
      <div class="lz-sheets">{children}</div>
    </details>
  );
}

export default function Rules() {
  const [first = 0, second = 0, third = 0] = BOX.faith_needed;
  return (
    <>
      <h2>{t({ message: 'The aim', context: 'lorenzo' })}</h2>
      <p>{t`You head a family in Renaissance Florence. Over six rounds you send its members into the city to win land, allies, buildings and fame. The family with the most victory points wins.`}</p>
      <p class="soft small">{t`Lorenzo il Magnifico was designed by Flaminia Brasini, Virginio Gigli and Simone Luciani, and is published by Cranio Creations. This is an unofficial implementation, with artwork and wording of its own. If you enjoy it, buy the box.`}</p>
      <ul class="lz-key">
        {key().map(([glyph, name]) => (
          <li key={glyph}>
            <Glyph name={glyph} /> {name}
          </li>
        ))}
      </ul>

      <h2>{t({ message: 'Setting up', context: 'lorenzo' })}</h2>
      <p>
        <Trans>
          Everyone starts with 2 wood, 2 stone, 3 servants and 5 to 8 coins: the later your place in
          the turn order, the more. Those four are the <em>resources</em>. Last player first, each
          takes a bonus tile. Then everyone is dealt four leaders, keeps one and passes the rest on,
          until all hold four. The introductory game has no leaders, and the same tile for everyone.
        </Trans>
      </p>

      <h2>{t({ message: 'A round', context: 'lorenzo' })}</h2>
      <p>{t`Sixteen new cards fill the towers, and three dice are rolled for everyone. Your white, black and orange members are each worth their die. Your neutral member is worth 0. In turn order, everyone places one member, four times round.`}</p>
      <figure>
        <div class="lz-example" aria-hidden="true">
          {MEMBERS.map((member, at) => (
            <span key={member}>
              {ROLL[at] && <Die member={member} value={ROLL[at]} />}
              <Pawn seat={0} member={member} mark={ROLL[at] ?? 0} />
            </span>
          ))}
        </div>
        <figcaption>{t`The red family, after a roll of white 3, black 5 and orange 2.`}</figcaption>
      </figure>
      <p>{t`Every space asks for a value. Each servant that you spend adds 1, for that action only. You must place a member if you can.`}</p>

      <h2>{t({ message: 'The towers', context: 'lorenzo' })}</h2>
      <p>{t`The floors ask for 1, 3, 5 and 7. You pay for the card there and take it. The two upper floors first give a bonus, which can help to pay. You may own six cards of each kind.`}</p>
      <figure>
        <div class="lz-specimens" aria-hidden="true">
          {EXAMPLES.map(card).map((each) => (
            <CardFace key={each.id} card={each} />
          ))}
        </div>
        <figcaption>{t`A territory, a character, a building and a venture. The cost is on the red ribbon; “3 of 5” means that you must hold 5 military points and spend 3. A figure in a square is a value.`}</figcaption>
      </figure>
      <ul>
        <li>{t`If anyone is already in the tower, even you, it costs a fee of 3 coins, before any bonus.`}</li>
        <li>{t`Only one of your coloured members may be in each tower. The neutral one doesn’t count.`}</li>
        <li>{t`Some cards grant an extra action without a member. Servants, fees and costs apply as usual, and you may decline it.`}</li>
        <li>{t`Territories are free, but you must hold military points, which you keep:`}</li>
      </ul>
      <Figures
        caption={t`Military points for territories`}
        rows={[
          [t`Your territory number`, BOX.military_for_territory.map((_, owned) => owned + 1)],
          [heading('mp'), BOX.military_for_territory],
        ]}
      />

      <h2>{t({ message: 'The town', context: 'lorenzo' })}</h2>
      <p>{t`Every space here asks for a value of 1.`}</p>
      <ul>
        <li>
          <Trans>
            <strong>Harvest.</strong> Your bonus tile yields, and so does each territory whose value
            you reach.
          </Trans>
        </li>
        <li>
          <Trans>
            <strong>Production.</strong> The same for your buildings. Exchanges are optional, and
            you must have all that they take before the production gives you anything.
          </Trans>
        </li>
        <li>{t`Both have a small space for one member and, with three or four players, a large one for any number, where your value is 3 lower. Only one of your coloured members may be in each area.`}</li>
        <li>
          <Trans>
            <strong>Market.</strong> One member to a stall. Two of the four stalls open only with
            four players.
          </Trans>
        </li>
        <li>
          <Trans>
            <strong>Council Palace.</strong> Room for everyone, and a coin and a privilege for each.
            Those who come go first next round, in their order of arrival.
          </Trans>
        </li>
      </ul>
      <p>{t`A privilege is at once turned into one of these. Several from the same source must all differ.`}</p>
      <ul class="lz-key inline">
        {BOX.privileges.map(([name, goods]) => (
          <li key={name}>
            <Amounts goods={goods} />
          </li>
        ))}
      </ul>

      <h2>{t({ message: 'Leaders', context: 'lorenzo' })}</h2>
      <p>{t`In your turn, before or after placing, you may do any of these as often as you like: discard a leader for a privilege; play one whose requirement you meet, spending nothing; or use a played leader’s ability, once a round. Other abilities work by themselves for the rest of the game.`}</p>
      <div class="lz-sheets lz-gallery">
        <LeaderSheet leader={leader('L06')} />
        <LeaderSheet leader={leader('L03')} />
      </div>

      <h2>{t({ message: 'The Church', context: 'lorenzo' })}</h2>
      <p>{t`After rounds 2, 4 and 6 the Church asks for ${first}, then ${second}, then ${third} faith points. With enough, you may support it: all your faith becomes victory points. With too little, or if you refuse, you keep your faith but are excommunicated, and suffer that period’s penalty for the rest of the game. After round 6, faith becomes victory points either way.`}</p>
      <Figures
        caption={t`Victory points for faith`}
        rows={[
          [t({ message: 'Faith', context: 'lorenzo' }), [...BOX.faith_points.keys()]],
          [t({ message: 'Points', context: 'lorenzo' }), BOX.faith_points],
        ]}
      />

      <h2>{t({ message: 'The final score', context: 'lorenzo' })}</h2>
      <p>{t`To the victory points that you have, add:`}</p>
      <ul>
        <li>{t`the points printed on your ventures;`}</li>
        <li>{t`5 for the most military points and 2 for the second most (after a tie for first, no second);`}</li>
        <li>{t`1 for every 5 resources, all counted together;`}</li>
        <li>{t`points for the number of your territories and of your characters:`}</li>
      </ul>
      <Figures
        caption={t`Victory points for cards`}
        rows={[
          [t({ message: 'Cards', context: 'lorenzo' }), [...BOX.territory_points.keys()]],
          [heading('territory'), BOX.territory_points],
          [heading('character'), BOX.character_points],
        ]}
      />
      <p>{t`A tie goes to whoever is earlier in the turn order.`}</p>

      <h2>{t({ message: 'At this table', context: 'lorenzo' })}</h2>
      <p>
        <Trans>
          Pick a member, and the spaces it can reach light up with the servants and fee they would
          take. Point at anything, or tap it, to read it. <em>Undo</em> takes back your steps until
          you end the turn, but not past showing a leader. Keys <kbd>1</kbd> to <kbd>4</kbd> pick a
          member, the arrows move between spaces, <kbd>Enter</kbd> places, and <kbd>Ctrl</kbd>{' '}
          <kbd>Z</kbd> undoes.
        </Trans>
      </p>

      <Rulings />

      <h2>{t({ message: 'Everything in the box', context: 'lorenzo' })}</h2>
      {KINDS.map((kind) => (
        <Gallery key={kind} title={heading(kind)}>
          {BOX.cards.map((each) => each.kind === kind && <CardSheet key={each.id} card={each} />)}
        </Gallery>
      ))}
      <Gallery title={t({ message: 'Leaders', context: 'lorenzo' })}>
        {BOX.leaders.map((each) => (
          <LeaderSheet key={each.id} leader={each} />
        ))}
      </Gallery>
      <Gallery title={t({ message: 'Excommunications', context: 'lorenzo' })}>
        {BOX.excommunications.map((tile) => (
          <ExcommunicationSheet key={tile.id} tile={tile} />
        ))}
      </Gallery>
    </>
  );
}
