// The game taught in our own words, with the figures taken from its data.

import type { ComponentChildren } from 'preact';
import { capital } from '../../pages/words';
import { BOX, card, KINDS, leader, MEMBERS } from './box';
import { CardFace, CardSheet, ExcommunicationSheet, LeaderSheet } from './faces';
import { Die, Glyph, type GlyphName, Pawn } from './glyphs';
import { Amounts } from './pictograms';
import { Rulings } from './rulings';
import { noun } from './words';
import './rules.css';

const KEY: [GlyphName, string][] = [
  ['wood', 'Wood'],
  ['stone', 'Stone'],
  ['coin', 'Coins'],
  ['servant', 'Servants'],
  ['mp', 'Military points'],
  ['fp', 'Faith points'],
  ['vp', 'Victory points'],
  ['privilege', 'A council privilege'],
  ['harvest', 'Harvest'],
  ['production', 'Production'],
  ['now', 'Happens at once'],
  ['always', 'Holds from now on'],
  ['end', 'Scores at the end'],
  ['card', 'A card of any kind'],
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
  return (
    <>
      <h2>The aim</h2>
      <p>
        You head a family in Renaissance Florence. Over six rounds you send its members into the
        city to win land, allies, buildings and fame. The family with the most victory points wins.
      </p>
      <p class="soft small">
        Lorenzo il Magnifico was designed by Flaminia Brasini, Virginio Gigli and Simone Luciani,
        and is published by Cranio Creations. This is an unofficial implementation, with artwork and
        wording of its own. If you enjoy it, buy the box.
      </p>
      <ul class="lz-key">
        {KEY.map(([glyph, name]) => (
          <li key={glyph}>
            <Glyph name={glyph} /> {name}
          </li>
        ))}
      </ul>

      <h2>Setting up</h2>
      <p>
        Everyone starts with 2 wood, 2 stone, 3 servants and 5 to 8 coins: the later your place in
        the turn order, the more. Those four are the <em>resources</em>. Last player first, each
        takes a bonus tile. Then everyone is dealt four leaders, keeps one and passes the rest on,
        until all hold four. The introductory game has no leaders, and the same tile for everyone.
      </p>

      <h2>A round</h2>
      <p>
        Sixteen new cards fill the towers, and three dice are rolled for everyone. Your white, black
        and orange members are each worth their die. Your neutral member is worth 0. In turn order,
        everyone places one member, four times round.
      </p>
      <figure>
        <div class="lz-example" aria-hidden="true">
          {MEMBERS.map((member, at) => (
            <span key={member}>
              {ROLL[at] && <Die member={member} value={ROLL[at]} />}
              <Pawn seat={0} member={member} mark={ROLL[at] ?? 0} />
            </span>
          ))}
        </div>
        <figcaption>The red family, after a roll of white 3, black 5 and orange 2.</figcaption>
      </figure>
      <p>
        Every space asks for a value. Each servant that you spend adds 1, for that action only. You
        must place a member if you can.
      </p>

      <h2>The towers</h2>
      <p>
        The floors ask for 1, 3, 5 and 7. You pay for the card there and take it. The two upper
        floors first give a bonus, which can help to pay. You may own six cards of each kind.
      </p>
      <figure>
        <div class="lz-specimens" aria-hidden="true">
          {EXAMPLES.map(card).map((each) => (
            <CardFace key={each.id} card={each} />
          ))}
        </div>
        <figcaption>
          A territory, a character, a building and a venture. The cost is on the red ribbon; “3 of
          5” means that you must hold 5 military points and spend 3. A figure in a square is a
          value.
        </figcaption>
      </figure>
      <ul>
        <li>
          If anyone is already in the tower, even you, it costs a fee of 3 coins, before any bonus.
        </li>
        <li>
          Only one of your coloured members may be in each tower. The neutral one doesn’t count.
        </li>
        <li>
          Some cards grant an extra action without a member. Servants, fees and costs apply as
          usual, and you may decline it.
        </li>
        <li>Territories are free, but you must hold military points, which you keep:</li>
      </ul>
      <Figures
        caption="Military points for territories"
        rows={[
          ['Your territory number', BOX.military_for_territory.map((_, owned) => owned + 1)],
          ['Military points', BOX.military_for_territory],
        ]}
      />

      <h2>The town</h2>
      <p>Every space here asks for a value of 1.</p>
      <ul>
        <li>
          <strong>Harvest.</strong> Your bonus tile yields, and so does each territory whose value
          you reach.
        </li>
        <li>
          <strong>Production.</strong> The same for your buildings. Exchanges are optional, and you
          must have all that they take before the production gives you anything.
        </li>
        <li>
          Both have a small space for one member and, with three or four players, a large one for
          any number, where your value is 3 lower. Only one of your coloured members may be in each
          area.
        </li>
        <li>
          <strong>Market.</strong> One member to a stall. Two of the four stalls open only with four
          players.
        </li>
        <li>
          <strong>Council Palace.</strong> Room for everyone, and a coin and a privilege for each.
          Those who come go first next round, in their order of arrival.
        </li>
      </ul>
      <p>
        A privilege is at once turned into one of these. Several from the same source must all
        differ.
      </p>
      <ul class="lz-key inline">
        {BOX.privileges.map(([name, goods]) => (
          <li key={name}>
            <Amounts goods={goods} />
          </li>
        ))}
      </ul>

      <h2>Leaders</h2>
      <p>
        In your turn, before or after placing, you may do any of these as often as you like: discard
        a leader for a privilege; play one whose requirement you meet, spending nothing; or use a
        played leader’s ability, once a round. Other abilities work by themselves for the rest of
        the game.
      </p>
      <div class="lz-sheets lz-gallery">
        <LeaderSheet leader={leader('L06')} />
        <LeaderSheet leader={leader('L03')} />
      </div>

      <h2>The Church</h2>
      <p>
        After rounds 2, 4 and 6 the Church asks for {BOX.faith_needed.join(', then ')} faith points.
        With enough, you may support it: all your faith becomes victory points. With too little, or
        if you refuse, you keep your faith but are excommunicated, and suffer that period’s penalty
        for the rest of the game. After round 6, faith becomes victory points either way.
      </p>
      <Figures
        caption="Victory points for faith"
        rows={[
          ['Faith', [...BOX.faith_points.keys()]],
          ['Points', BOX.faith_points],
        ]}
      />

      <h2>The final score</h2>
      <p>To the victory points that you have, add:</p>
      <ul>
        <li>the points printed on your ventures;</li>
        <li>
          5 for the most military points and 2 for the second most (after a tie for first, no
          second);
        </li>
        <li>1 for every 5 resources, all counted together;</li>
        <li>points for the number of your territories and of your characters:</li>
      </ul>
      <Figures
        caption="Victory points for cards"
        rows={[
          ['Cards', [...BOX.territory_points.keys()]],
          ['Territories', BOX.territory_points],
          ['Characters', BOX.character_points],
        ]}
      />
      <p>A tie goes to whoever is earlier in the turn order.</p>

      <h2>At this table</h2>
      <p>
        Pick a member, and the spaces it can reach light up with the servants and fee they would
        take. Point at anything, or tap it, to read it. <em>Undo</em> takes back your steps until
        you end the turn, but not past showing a leader. Keys <kbd>1</kbd> to <kbd>4</kbd> pick a
        member, the arrows move between spaces, <kbd>Enter</kbd> places, and <kbd>Ctrl</kbd>{' '}
        <kbd>Z</kbd> undoes.
      </p>

      <Rulings />

      <h2>Everything in the box</h2>
      {KINDS.map((kind) => (
        <Gallery key={kind} title={capital(noun(kind))}>
          {BOX.cards.map((each) => each.kind === kind && <CardSheet key={each.id} card={each} />)}
        </Gallery>
      ))}
      <Gallery title="Leaders">
        {BOX.leaders.map((each) => (
          <LeaderSheet key={each.id} leader={each} />
        ))}
      </Gallery>
      <Gallery title="Excommunications">
        {BOX.excommunications.map((tile) => (
          <ExcommunicationSheet key={tile.id} tile={tile} />
        ))}
      </Gallery>
    </>
  );
}
