import { awaitedGames, useFreshGames } from '../../app/my-games';
import { useTitle } from '../../app/router';
import { cardOf } from '../../games/cards';
import { type GameInfo, listGames } from '../../games/catalog';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { Listings } from '../lobby/listings';
import { playerRange } from '../words';
import './home.css';

const MAX_RESUMED = 3;

function GameTile({ game }: { game: GameInfo }) {
  const { blurb, Picture } = cardOf(game.id);
  const several = game.seats[1] > 1;
  return (
    <li class="game-tile card">
      <div class="picture felt" aria-hidden="true">
        <Picture />
      </div>
      <div class="game-tile-text">
        <h2>
          <a href={`new/${game.id}`}>{game.name}</a>
        </h2>
        <span class="soft small">{playerRange(game.seats)}</span>
        <p class="soft">{blurb}</p>
      </div>
      <div class="game-tile-actions">
        <LinkButton small kind="primary" href={`new/${game.id}`}>
          Play<span class="sr-only"> {game.name}</span>
        </LinkButton>
        {several && (
          <LinkButton small icon="bot" href={`new/${game.id}#computer`}>
            Play the computer<span class="sr-only"> at {game.name}</span>
          </LinkButton>
        )}
      </div>
    </li>
  );
}

export default function Home() {
  useTitle('');
  const { value: games, error } = useLoaded(listGames);
  useFreshGames();
  const waiting = awaitedGames.value;
  return (
    <div class="page home">
      <div class="welcome">
        <div>
          <h1>Pull up a chair.</h1>
          <p class="soft">Choose a game and send a friend the link. Nobody needs to sign up.</p>
        </div>
        <div class="row">
          <LinkButton icon="people" href="lobby">
            Find an opponent
          </LinkButton>
          <LinkButton icon="upload" href="replay">
            Open saved game
          </LinkButton>
        </div>
      </div>
      {games ? (
        <>
          {waiting.length > 0 && (
            <Listings title="Your turn" games={games} listings={waiting.slice(0, MAX_RESUMED)} />
          )}
          <ul class="game-tiles">
            {games.map((game) => (
              <GameTile key={game.id} game={game} />
            ))}
          </ul>
        </>
      ) : (
        <Loading error={error} />
      )}
    </div>
  );
}
