import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/site.css';
import './styles/languages.css';
import './styles/forced-colors.css';
import './app/root';
import './app/preferences';
import './app/tournaments';
import { render } from 'preact';
import { App } from './app/app';
import { listenForCalls } from './app/calls';
import { resumeSeeking } from './app/seek';
import { watchForSignOut } from './app/sign-out';
import { keepTitle } from './app/title';
import { keepTextLiveUnderTranslators } from './app/translators';
import { watchForUpgrades } from './app/upgrade';
import { followLanguage } from './i18n/choice';
import { withWords } from './i18n/language';
import { enforceInputGuards } from './ui/input-guard';

enforceInputGuards();
keepTextLiveUnderTranslators();
followLanguage();
watchForSignOut();
void withWords(Promise.resolve()).then(() => {
  render(<App />, document.getElementById('app') ?? document.body);
  watchForUpgrades();
  listenForCalls();
  keepTitle();
  void resumeSeeking();
});
// Browsers offer none over plain HTTP, and the page works without.
navigator.serviceWorker?.register('sw.js').catch(() => {});
