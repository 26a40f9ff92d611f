import { outsideSubset } from '../script-error.js';
import { facade, isNumber, JavaClass, numberOf, textOf, type Value } from './values.js';

interface DateFormat {
  pattern: string;
  /** The machine's, if undefined. */
  timeZone?: string;
}

const FIELD = /'((?:[^']|'')*)'|([a-z])\2*/gi;

const formatters = new Map<string | undefined, Intl.DateTimeFormat>();
let zoneNames: Intl.DateTimeFormat | undefined;

/** Making one takes far longer than using it. */
function formatterFor(timeZone: string | undefined): Intl.DateTimeFormat {
  const digits = { day: '2-digit', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;
  const names = { weekday: 'short', month: 'short', timeZoneName: 'longOffset' } as const;
  if (!formatters.has(timeZone))
    formatters.set(timeZone, new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', ...digits, ...names }));
  return formatters.get(timeZone)!;
}

function fieldsOf(time: number, timeZone: string | undefined): Record<string, string | undefined> {
  const parts = formatterFor(timeZone).formatToParts(time);
  const part = (type: string): string => parts.find((each) => each.type === type)!.value;
  const offset = part('timeZoneName').slice('GMT'.length) || '+00:00';
  const month = 'JanFebMarAprMayJunJulAugSepOctNovDec'.indexOf(part('month')) / 3 + 1;
  return {
    yyyy: part('year'),
    yy: part('year').slice(-2),
    MMM: part('month'),
    MM: String(month).padStart(2, '0'),
    dd: part('day'),
    EEE: part('weekday'),
    HH: part('hour'),
    mm: part('minute'),
    ss: part('second'),
    SSS: String(new Date(time).getUTCMilliseconds()).padStart(3, '0'),
    Z: offset.replace(':', ''),
    XXX: offset === '+00:00' ? 'Z' : offset,
  };
}

function formatDate({ pattern, timeZone }: DateFormat, time: number): string {
  const fields = fieldsOf(time, timeZone);
  return pattern.replace(FIELD, (field, quoted?: string) => {
    const text = quoted === undefined ? fields[field] : quoted.replaceAll("''", "'") || "'";
    if (text === undefined) throw outsideSubset(`${field} in a date's pattern`);
    return text;
  });
}

const dateObject = facade<number>('java.util.Date', {
  'getTime hashKey': (time) => time,
  before: (time, other): boolean => time < dateObject.from(other),
  after: (time, other): boolean => time > dateObject.from(other),
  toString(time: number) {
    const parts = (zoneNames ??= new Intl.DateTimeFormat('en-US', { timeZoneName: 'short' })).formatToParts(time);
    const zone = parts.find(({ type }) => type === 'timeZoneName')!.value;
    return formatDate({ pattern: `EEE MMM dd HH:mm:ss '${zone}' yyyy` }, time);
  },
});

const timeZone = facade<string>('java.util.TimeZone', { getID: (id) => id });

const dateFormat = facade<DateFormat>('java.text.SimpleDateFormat', {
  format: (self, date) => formatDate(self, isNumber(date) ? numberOf(date) : dateObject.from(date)),
  setTimeZone: (self, zone) => void (self.timeZone = timeZone.from(zone)),
});

function zoneNamed(id: Value): Value {
  // Java takes an unknown name for GMT, and its three-letter names differ from Node's.
  const isKnown = /^(UTC|GMT)$/.test(textOf(id)) || Intl.supportedValuesOf('timeZone').includes(textOf(id));
  if (!isKnown) throw outsideSubset(`the time zone ${textOf(id)}`);
  return timeZone(textOf(id));
}

export const dateClasses = (): JavaClass[] => [
  new JavaClass('java.util.Date', { new: (_, time) => dateObject(numberOf(time ?? Date.now())) }),
  new JavaClass('java.util.TimeZone', { getTimeZone: (_, id) => zoneNamed(id) }),
  new JavaClass('java.text.SimpleDateFormat', {
    new: (_, pattern, _locale) => dateFormat({ pattern: textOf(pattern) }),
  }),
];
