import { inflateWithin } from '../inflate-within.js';
import { FLASH_MX, readActions, type SwfStrings } from './read-actions.js';
import { SwfError, SwfInput } from './swf-input.js';

const Tag = { End: 0, Button: 7, Action: 12, PlaceObject2: 26, Button2: 34, Sprite: 39, InitAction: 59 } as const;
const Placed = { Character: 2, Matrix: 4, Colors: 8, Ratio: 16, Name: 32, ClipDepth: 64, Actions: 128 } as const;
const LONG_LENGTH = 0x3f;
const MAX_TAG_BYTES = 1024 * 1024;
const MAX_SPRITE_DEPTH = 100;

/**
 * Reports the strings in the actions of a Flash film, plain or compressed with zlib.
 * @throws SwfError
 */
export function readSwf(content: Buffer, found: SwfStrings): void {
  const head = new SwfInput(content);
  const signature = String.fromCharCode(head.uint8(), head.uint8(), head.uint8());
  if (signature !== 'FWS' && signature !== 'CWS') throw new SwfError('Invalid SWF File Signature');
  const version = head.uint8();
  head.uint32();
  const body = signature === 'CWS' ? new SwfInput(inflateWithin(head.rest())) : head;
  body.skipRectangle();
  body.uint32();
  readTags(body, version, found, 0);
}

function readTags(input: SwfInput, version: number, found: SwfStrings, depth: number): void {
  if (depth > MAX_SPRITE_DEPTH) throw new SwfError(`Sprites are nested more than ${MAX_SPRITE_DEPTH} deep`);
  for (;;) {
    const header = input.uint16();
    const length = (header & LONG_LENGTH) === LONG_LENGTH ? input.uint32() : header & LONG_LENGTH;
    const tag = new SwfInput(input.bytes(length));
    const type = header >> 6;
    if (type === Tag.End) return;
    if (length > MAX_TAG_BYTES) continue;
    if (type === Tag.Sprite) {
      tag.uint32();
      // Heritrix quirk: a sprite is read as version 6, whatever the film's version.
      readTags(tag, FLASH_MX, found, depth + 1);
    } else if (type === Tag.Action || type === Tag.InitAction) {
      if (type === Tag.InitAction) tag.uint16();
      readActions(tag, version, found);
    } else if (type === Tag.Button || type === Tag.Button2) {
      readButton(tag, type === Tag.Button2, version, found);
    } else if (type === Tag.PlaceObject2) {
      readPlacement(tag, version, found);
    }
  }
}

function readButton(tag: SwfInput, hasConditions: boolean, version: number, found: SwfStrings): void {
  tag.uint16();
  if (hasConditions) tag.uint8();
  let nextOffset = hasConditions ? tag.uint16() : 0;
  while (tag.uint8() !== 0) {
    tag.uint32();
    tag.skipMatrix();
    if (hasConditions) tag.skipColorTransform();
  }
  if (!hasConditions) readActions(tag, version, found);
  while (nextOffset !== 0) {
    nextOffset = tag.uint16();
    tag.uint16();
    readActions(tag, version, found);
  }
}

function readPlacement(tag: SwfInput, version: number, found: SwfStrings): void {
  const flags = tag.uint8();
  tag.uint16();
  if (flags & Placed.Character) tag.uint16();
  if (flags & Placed.Matrix) tag.skipMatrix();
  if (flags & Placed.Colors) tag.skipColorTransform();
  if (flags & Placed.Ratio) tag.uint16();
  if (flags & Placed.Name) tag.string();
  if (flags & Placed.ClipDepth) tag.uint16();
  if (!(flags & Placed.Actions)) return;
  const events = (): number => (version < FLASH_MX ? tag.uint16() : tag.uint32());
  tag.uint16();
  events();
  while (events() !== 0) {
    tag.uint32();
    readActions(tag, version, found);
  }
}
