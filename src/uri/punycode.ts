// The parameters that RFC 3492 gives for host names.
const BASE = 36;
const T_MIN = 1;
const T_MAX = 26;
const SKEW = 38;
const DAMP = 700;
const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';

function adaptBias(delta: number, handled: number, isFirst: boolean): number {
  let rest = Math.floor(delta / (isFirst ? DAMP : 2));
  rest += Math.floor(rest / handled);
  let bias = 0;
  for (; rest > ((BASE - T_MIN) * T_MAX) / 2; bias += BASE) rest = Math.floor(rest / (BASE - T_MIN));
  return bias + Math.floor(((BASE - T_MIN + 1) * rest) / (rest + SKEW));
}

function variableLengthInteger(value: number, bias: number): string {
  let digits = '';
  for (let k = BASE; ; k += BASE) {
    const threshold = Math.min(Math.max(k - bias, T_MIN), T_MAX);
    if (value < threshold) return digits + DIGITS.charAt(value);
    digits += DIGITS.charAt(threshold + ((value - threshold) % (BASE - threshold)));
    value = Math.floor((value - threshold) / (BASE - threshold));
  }
}

/** Encodes one label by RFC 3492, without `xn--`. Node's `domainToASCII` would also apply newer mappings. */
export function punycode(label: string): string {
  const codes = Array.from(label, (character) => character.codePointAt(0) ?? 0);
  const basic = label.replace(/[^\0-\x7f]/g, '');
  const extended = [...new Set(codes.filter((code) => code >= 0x80))].sort((a, b) => a - b);
  let output = basic === '' ? '' : `${basic}-`;
  let handled = basic.length;
  let next = 0x80;
  let delta = 0;
  let bias = 72;
  for (const current of extended) {
    delta += (current - next) * (handled + 1);
    for (const code of codes) {
      if (code < current) delta++;
      if (code !== current) continue;
      output += variableLengthInteger(delta, bias);
      bias = adaptBias(delta, handled + 1, handled === basic.length);
      delta = 0;
      handled++;
    }
    delta++;
    next = current + 1;
  }
  return output;
}
