// Hears of a player's tournaments on any page, and only then loads the code that acts on it.
import { withWords } from '../i18n/language';
import { connection } from '../net/session';
import type { Paired, TournamentNews } from '../wire/protocol';
import { refreshMyGames } from './my-games';

/** If its code can't be loaded, the game still calls. */
function onGame(game: Omit<Paired, 'type'>): void {
  import('../pages/tournament/taking').then(({ takeToGame }) => takeToGame(game), refreshMyGames);
}

/** It is no loss if its code can't be loaded: the tournament's page says the same. */
function onNews(news: TournamentNews): void {
  withWords(import('../pages/tournament/news')).then(
    ({ tellNews }) => tellNews(news),
    () => {},
  );
}

connection.listen((message) => {
  if (message.type === 'notice' && message.event === 'started' && message.game.tournament)
    onGame(message.game);
  else if (message.type === 'paired' && message.tournament) onGame(message);
  else if (message.type === 'tournament_news') onNews(message);
});
