// Preloaded into each thread of a crawler. The first call of one function of `fs` on a matching path fails with EIO.
const fs = process.getBuiltinModule('node:fs');

const { name, pattern, marker } = JSON.parse(process.env.FAIL_ONCE);
const { openSync, closeSync } = fs;
const owner = name.startsWith('promises.') ? fs.promises : fs;
const method = name.replace('promises.', '');
const original = owner[method];

function isFirst() {
  try {
    closeSync(openSync(marker, 'wx'));
    return true;
  } catch {
    return false;
  }
}

owner[method] = function (path, ...rest) {
  if (!new RegExp(pattern).test(path) || !isFirst()) return original.call(this, path, ...rest);
  const error = Object.assign(new Error(`EIO: i/o error, ${method} '${path}'`), { code: 'EIO', syscall: method, path });
  if (owner === fs.promises) return Promise.reject(error);
  if (method.endsWith('Sync')) throw error;
  process.nextTick(rest.at(-1), error);
};
process.getBuiltinModule('node:module').syncBuiltinESMExports();
