const RULINGS: Record<string, string[]> = {
  'Setting up and scoring': [
    'Bonus tiles are chosen first, then leaders, and both before any cards are dealt. Leaders pass to the player one place earlier in the turn order.',
    'Faith beyond 15 is lost. Military and victory points have no limit, and a final score may be negative.',
    'Discarded leaders are shown to everyone.',
    'Someone who refuses the Church in round 6 still scores their faith.',
    'No military points at all is ranked like any other number.',
    'Ties are broken by the turn order after the Council Palace of round 6 has changed it.',
    'When one of three or four players leaves, the rest play on with the same spaces open. That family’s placed members stay until the round ends. It takes no military prize and can’t win.',
  ],
  'Cards and extra actions': [
    'A card’s gains, privileges included, come before its extra action and can pay for it.',
    'An extra card places no member: the colour limit doesn’t apply and the tower doesn’t become occupied, but the floor stays empty for the round.',
    'A card may be taken even if its extra action is impossible or unwanted.',
    'Discounts add up, Pico della Mirandola’s too, and can’t be refused.',
    'You may spend more servants than you need. If it takes two to raise a value, you spend them in pairs.',
    'Only exchanges and extra actions can be declined. Every other gain must be taken.',
  ],
  'Harvest, production and passing': [
    'The value must be at least 1 after every bonus and penalty, for extra actions too.',
    'You may use a large space while the small one is free.',
    'If you can place nobody, you pass that turn only. You never have to use a leader to become able to place.',
  ],
  Leaders: [
    'Leaders never act in the middle of an action, in a Vatican report or after your last turn.',
    'Francesco Sforza and Leonardo da Vinci can’t be used, and aren’t used up, if the value would stay below 1.',
    'Ludovico Ariosto does nothing in the towers, and the colour limit, closed spaces and a ban from the market still bind him.',
    'Lucrezia Borgia’s bonus and an excommunication’s penalty apply on top of the values set by Ludovico il Moro and Federico da Montefeltro.',
    'Lorenzo de’ Medici chooses as he is played, so he needs a leader to copy. He ignores its requirement, its owner keeps it, and he can use it even in a round when its owner has.',
    'Santa Rita doesn’t double privileges, or extra harvests and productions. She doubles before an excommunication takes its piece.',
    'Filippo Brunelleschi waives the fee for extra cards too, but not the colour limit.',
  ],
  Excommunications: [
    'The bonus tile, each use of a leader and each single privilege are separate sources, and each gives one less.',
    'A source of both wood and stone loses only one piece, and you choose which each time.',
    'A missed first turn allows no leader actions, but the late turn does. Several late turns go in turn order.',
  ],
};

export function Rulings() {
  return (
    <>
      <h2>Our rulings</h2>
      <p>
        Where the published rules are silent or can be read two ways, this table plays as follows.
      </p>
      {Object.entries(RULINGS).map(([topic, rulings]) => (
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
