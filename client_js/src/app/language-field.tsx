import { t } from '@lingui/core/macro';
import { chosenLanguage, LANGUAGES } from '../i18n/choice';
import { ownName } from '../i18n/codes';
import { Icon } from '../ui/icon';

/** Each language is named in itself, for someone who can't read the present one. */
export function LanguageField() {
  return (
    <label class="field">
      <span class="field-label">
        <Icon name="globe" /> {t`Language`}
      </span>
      <select
        class="input"
        value={LANGUAGES.includes(chosenLanguage.value) ? chosenLanguage.value : ''}
        onChange={({ currentTarget }) => {
          chosenLanguage.value = currentTarget.value;
        }}
      >
        <option value="">{t`Same as the browser`}</option>
        {LANGUAGES.map((code) => (
          <option key={code} value={code} lang={code} translate={false}>
            {ownName(code)}
          </option>
        ))}
      </select>
    </label>
  );
}
