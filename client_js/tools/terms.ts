// The site's own terms, so that a message translated later uses the words of the earlier ones.

/** What finds the term in English, and in each language that has settled on a word for it. */
const TERMS: { en: RegExp; [language: string]: RegExp }[] = [
  {
    en: /\borganisers?\b/i,
    fr: /organisat/i,
    es: /organizador/i,
    ja: /運営者/,
    ar: /منظّم|التنظيم/,
  },
  {
    en: /\bdirect(or|ed|ing)\b/i,
    fr: /direction|dirig/i,
    es: /direcci|dirig/i,
    ja: /主催/,
    ar: /إدارة/,
  },
  {
    en: /\bban(ned)?\b/i,
    fr: /banni|accès|sanction/i,
    es: /expuls|sanción/i,
    ja: /利用(が?停止|できません)/,
    ar: /حُ?ظر|محظور/,
  },
  {
    en: /\b(un)?block(ed)?\b(?! in this browser)/i,
    fr: /bloqu/i,
    es: /bloque/i,
    ja: /ブロック/,
    ar: /حجب|محجوب/,
  },
  { en: /\brated\b/i, fr: /classé/i, es: /puntuad/i, ja: /レート戦/, ar: /مصنّف|تصنيف/ },
  { en: /\bratings?\b/i, fr: /cote/i, es: /rating/i, ja: /レート/, ar: /تصنيف/ },
  { en: /\btournaments?\b/i, fr: /tournoi/i, es: /torneo/i, ja: /大会/, ar: /بطول/ },
  {
    en: /\brounds\b|\b(a|this|next|each|first) round\b(?! robin)/i,
    fr: /ronde/i,
    es: /ronda/i,
    ja: /ラウンド/,
    ar: /جول/,
  },
  { en: /\bbye\b/i, fr: /exempt/i, es: /descans/i, ja: /対局(なし|がありません)/, ar: /إعفاء/ },
  { en: /^Break\b/, fr: /pause/i, es: /pausa/i, ja: /休憩/, ar: /استراحة/ },
  { en: /\bforfeits?\b/i, fr: /forfait/i, es: /comparec/i, ja: /不戦/, ar: /غياب/ },
  {
    en: /\bseed\b/i,
    fr: /rang initial/i,
    es: /orden inicial/i,
    ja: /シード/,
    ar: /الترتيب الأولي/,
  },
  { en: /\bstandings\b/i, fr: /classement/i, es: /clasificación/i, ja: /順位表/, ar: /ترتيب/ },
  {
    en: /\bremoved?\b.*\btournament\b|director has removed/i,
    fr: /exclu/i,
    es: /exclu/i,
    ja: /除外/,
    ar: /إخراج|أخرج/,
  },
  {
    en: /\blobby\b/i,
    fr: /salon|publique/i,
    es: /vestíbulo|pública/i,
    ja: /ロビー/,
    ar: /ردهة|علنية/,
  },
  { en: /\brematch/i, fr: /revanche/i, es: /revancha/i, ja: /再戦/, ar: /إعادة اللعب/ },
  { en: /\bchalleng/i, fr: /défi/i, es: /\bret[aeoó]/i, ja: /挑戦/, ar: /تحد/ },
];

/** Without the names of parameters, which are English in every language. */
const wordsOf = (message: string) => message.replace(/\{\w+[,}]/g, '');

/** Null unless `translation` words a term in its own way. */
export function strayTerm(english: string, translation: string, language: string): string | null {
  for (const { en, [language]: settled } of TERMS) {
    const term = en.exec(wordsOf(english))?.[0];
    if (term && settled && !settled.test(wordsOf(translation)))
      return `should match ${settled} for "${term}", as tools/terms.ts says`;
  }
  return null;
}
