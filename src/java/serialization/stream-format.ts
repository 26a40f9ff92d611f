// The terms of the Java Object Serialization Specification, chapter 6.

/** Integer is `number` and Long is `bigint`. An object of any other class reads as null. */
export type JavaValue = null | string | number | bigint | JavaValue[] | Map<JavaValue, JavaValue> | Set<JavaValue>;

export const MAGIC_AND_VERSION = 0xaced0005;
export const FIRST_HANDLE = 0x7e0000;

export const Tag = {
  Null: 0x70,
  Reference: 0x71,
  ClassDescription: 0x72,
  Object: 0x73,
  String: 0x74,
  Array: 0x75,
  Class: 0x76,
  BlockData: 0x77,
  EndBlockData: 0x78,
  LongBlockData: 0x7a,
  LongString: 0x7c,
  Enum: 0x7e,
} as const;

export const ClassFlag = { WriteMethod: 1, Serializable: 2, BlockData: 8 } as const;
