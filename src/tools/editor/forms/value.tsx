import type { JSX } from 'preact';
import { itemsOf, recordOf } from '../../../content/edit/edit.ts';
import { SELECTOR_KEYS, type Tagged } from '../../../content/schema/tagged.ts';
import type { Form } from '../../../rules/language/form.ts';
import { nounOf } from '../../../rules/language/source-context.ts';
import { alternativesOf, choicesOf, keysOfPhrase, taggedOf } from '../../forms.ts';
import { blankOf, fits, isColour, phraseOf } from './blanks.ts';
import { useForms, type FormSlot, type Slot } from './context.ts';
import { ExpressionEditor } from './expression.tsx';
import { Json, Pick, Typed } from './inputs.tsx';
import { KeysEditor, TableEditor } from './keys.tsx';
import { ListEditor } from './list.tsx';

const AXES = ['x', 'y', 'z'];

/** The editor of whatever a form describes. Nothing here knows of any one property, effect or key. */
export function Value({ form, ...slot }: FormSlot): JSX.Element {
  const { scope } = useForms();
  const { label, value, set } = slot;
  const [tagged, choices] = [taggedOf(form), choicesOf(scope, form)];
  if (choices && !Array.isArray(value)) {
    const pick = (choice: string): void => set(choices.find((each) => String(each) === choice));
    return (
      <Pick label={label} choices={choices.map(String)} value={value === undefined ? '?' : print(value)} pick={pick} />
    );
  }
  if (!fits(form, value)) return <Json {...slot} />;
  if (tagged) return <Phrase tagged={tagged} {...slot} />;
  switch (form.is) {
    case 'number':
      return <Typed label={label} type="number" text={String(value)} commit={(text) => set(Number(text))} />;
    case 'text':
      return <Typed label={label} type={isColour(form) ? 'color' : 'text'} text={String(value)} commit={set} />;
    case 'flag':
      return <input type="checkbox" aria-label={label} checked={value === true} onChange={() => set(value !== true)} />;
    case 'expression':
      return <ExpressionEditor gives={form.gives} {...slot} />;
    case 'list':
      return form.length === undefined ? <ListEditor of={form.of} {...slot} /> : <Tuple of={form.of} {...slot} />;
    case 'keys':
    case 'selector':
      return (
        <div class="nest">
          <KeysEditor keys={form.is === 'keys' ? form.keys : SELECTOR_KEYS} {...slot} />
        </div>
      );
    case 'table':
      return <TableEditor of={form.of} names={form.names} {...slot} />;
    case 'either':
      return <Either forms={alternativesOf(form)} {...slot} />;
    default:
      return <Json {...slot} />;
  }
}

const print = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function Tuple({ label, of, value, set }: Slot & { readonly of: Form }): JSX.Element {
  const items = itemsOf(value);
  return (
    <div class={of.is === 'number' ? 'inline' : 'nest'}>
      {items.map((item, index) => (
        <Value
          key={index}
          label={`${label} ${AXES[index] ?? index + 1}`}
          form={of}
          value={item}
          set={(to) => set(items.with(index, to))}
        />
      ))}
    </div>
  );
}

function Phrase({ tagged, ...slot }: Slot & { readonly tagged: Tagged }): JSX.Element {
  const { scope } = useForms();
  const { tag, words } = tagged;
  const keys = recordOf(slot.value);
  return (
    <>
      <Pick
        label={tag}
        choices={[...words.keys()].toSorted()}
        value={String(keys[tag])}
        helpOf={(word) => words.get(word)?.help}
        pick={(word) => slot.set(phraseOf(scope, tagged, word, keys))}
      />
      <KeysEditor keys={keysOfPhrase(tagged, keys[tag])} apart={[tag]} {...slot} />
    </>
  );
}

function nounOfForm(form: Form): string {
  if (form.is === 'name') return nounOf(form.set);
  if (form.is === 'choice') return form.choices.map((each) => (each === '' ? 'none' : String(each))).join(', ');
  if (form.is === 'keys') return `{ ${Object.keys(form.keys).slice(0, 2).join(', ')} }`;
  return form.is === 'list' && form.length === 3 ? 'x, y, z' : form.is === 'flag' ? 'true or false' : form.is;
}

/** The form that the value has, and a menu of the others. */
function Either({ forms, ...slot }: Slot & { readonly forms: readonly Form[] }): JSX.Element {
  const { scope } = useForms();
  const suited = forms.filter((each) => fits(each, slot.value));
  const hasItsKeys = (each: Form): boolean =>
    each.is === 'keys' && Object.keys(recordOf(slot.value)).every((key) => key in each.keys);
  const form = suited.find((each) => each.is === 'choice' || hasItsKeys(each)) ?? suited[0];
  const nouns = forms.map(nounOfForm);
  return (
    <div class="inline">
      <div class="entry-value">
        <Value form={form} {...slot} />
      </div>
      <span class="switch" title="Write it another way">
        <Pick
          label={`Form of ${slot.label}`}
          choices={nouns}
          value={nounOfForm(form)}
          pick={(noun) => slot.set(blankOf(scope, forms[nouns.indexOf(noun)]))}
        />
      </span>
    </div>
  );
}
