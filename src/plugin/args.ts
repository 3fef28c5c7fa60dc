export {
  boolean,
  choice,
  constant,
  flag,
  number,
  optional,
  text,
  type,
  who,
  withDefault,
} from '../rules/language/args.ts';
