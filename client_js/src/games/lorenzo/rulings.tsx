import { t } from '@lingui/core/macro';

const topics = (): [topic: string, rulings: string[]][] => [
  [
    t`Setting up and scoring`,
    [
      t`Bonus tiles are chosen first, then leaders, and both before any cards are dealt. Leaders pass to the player one place earlier in the turn order.`,
      t`Faith beyond 15 is lost. Military and victory points have no limit, and a final score may be negative.`,
      t`Discarded leaders are shown to everyone.`,
      t`Someone who refuses the Church in round 6 still scores their faith.`,
      t`No military points at all is ranked like any other number.`,
      t`Ties are broken by the turn order after the Council Palace of round 6 has changed it.`,
      t`When one of three or four players leaves, the rest play on with the same spaces open. That family’s placed members stay until the round ends. It takes no military prize and can’t win.`,
    ],
  ],
  [
    t`Cards and extra actions`,
    [
      t`A card’s gains, privileges included, come before its extra action and can pay for it.`,
      t`An extra card places no member: the colour limit doesn’t apply and the tower doesn’t become occupied, but the floor stays empty for the round.`,
      t`A card may be taken even if its extra action is impossible or unwanted.`,
      t`Discounts add up, Pico della Mirandola’s too, and can’t be refused.`,
      t`You may spend more servants than you need. If it takes two to raise a value, you spend them in pairs.`,
      t`Only exchanges and extra actions can be declined. Every other gain must be taken.`,
    ],
  ],
  [
    t`Harvest, production and passing`,
    [
      t`The value must be at least 1 after every bonus and penalty, for extra actions too.`,
      t`You may use a large space while the small one is free.`,
      t`If you can place nobody, you pass that turn only. You never have to use a leader to become able to place.`,
    ],
  ],
  [
    t({ message: 'Leaders', context: 'lorenzo' }),
    [
      t`Leaders never act in the middle of an action, in a Vatican report or after your last turn.`,
      t`Francesco Sforza and Leonardo da Vinci can’t be used, and aren’t used up, if the value would stay below 1.`,
      t`Ludovico Ariosto does nothing in the towers, and the colour limit, closed spaces and a ban from the market still bind him.`,
      t`Lucrezia Borgia’s bonus and an excommunication’s penalty apply on top of the values set by Ludovico il Moro and Federico da Montefeltro.`,
      t`Lorenzo de’ Medici chooses as he is played, so he needs a leader to copy. He ignores its requirement, its owner keeps it, and he can use it even in a round when its owner has.`,
      t`Santa Rita doesn’t double privileges, or extra harvests and productions. She doubles before an excommunication takes its piece.`,
      t`Filippo Brunelleschi waives the fee for extra cards too, but not the colour limit.`,
    ],
  ],
  [
    t({ message: 'Excommunications', context: 'lorenzo' }),
    [
      t`The bonus tile, each use of a leader and each single privilege are separate sources, and each gives one less.`,
      t`A source of both wood and stone loses only one piece, and you choose which each time.`,
      t`A missed first turn allows no leader actions, but the late turn does. Several late turns go in turn order.`,
    ],
  ],
];

export function Rulings() {
  return (
    <>
      <h2>{t`Our rulings`}</h2>
      <p>
        {t`Where the published rules are silent or can be read two ways, this table plays as follows.`}
      </p>
      {topics().map(([topic, rulings]) => (
        <>
          <h3>{topic}</h3>
          <ul>
            {rulings.map((ruling) => (
              <li key={ruling}>{ruling}</li>
            ))}
          </ul>
        </>
      ))}
    </>
  );
}
