import { t } from '@lingui/core/macro';
import { awaitedGames, useFreshGames } from '../../app/my-games';
import { useTitle } from '../../app/router';
import { cardOf } from '../../games/cards';
import { type GameInfo, listGames } from '../../games/catalog';
import { site } from '../../net/membership';
import { LinkButton } from '../../ui/button';
import { Loading, useLoaded } from '../../ui/lazy';
import { Listings } from '../lobby/listings';
import { playerRange } from '../words';
import './home.css';

const MAX_RESUMED = 3;

function GameTile({ game }: { game: GameInfo }) {
  const { blurb, Picture } = cardOf(game.id);
  const { name } = game;
  const several = game.seats[1] > 1;
  return (
    <li class="game-tile card">
      <div class="picture felt" aria-hidden="true">
        <Picture />
      </div>
      <div class="game-tile-text">
        <h2>
          <a href={`new/${game.id}`}>{name}</a>
        </h2>
        <span class="soft small">{playerRange(game.seats)}</span>
        <p class="soft">{blurb}</p>
      </div>
      <div class="game-tile-actions">
        <LinkButton small kind="primary" href={`new/${game.id}`} aria-label={t`Play ${name}`}>
          {t`Play`}
        </LinkButton>
        {several && (
          <LinkButton
            small
            icon="bot"
            href={`new/${game.id}#computer`}
            aria-label={t`Play the computer at ${name}`}
          >
            {t`Play the computer`}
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
          <h1>{t`Pull up a chair.`}</h1>
          <p class="soft">
            {site.value?.members_only
              ? t`Choose a game, and play it with another member.`
              : t`Choose a game and send a friend the link. Nobody needs to sign up.`}
          </p>
        </div>
        <div class="row">
          <LinkButton icon="people" href="lobby">
            {t`Find an opponent`}
          </LinkButton>
          <LinkButton icon="trophy" href="tournaments">
            {t`Tournaments`}
          </LinkButton>
          <LinkButton icon="search" href="analysis">
            {t`Analysis board`}
          </LinkButton>
          <LinkButton icon="upload" href="replay">
            {t`Open saved game`}
          </LinkButton>
        </div>
      </div>
      {games ? (
        <>
          {waiting.length > 0 && (
            <Listings
              id="awaited"
              title={t`Your turn`}
              games={games}
              listings={waiting.slice(0, MAX_RESUMED)}
            />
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
