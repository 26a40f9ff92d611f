import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import forge from 'node-forge';
import { ValueError } from '../../container/index.js';
import { makeWhole } from '../../store/index.js';
import { isJks, readJks } from './read-jks.js';

const OWN = 'adhoc.pem';
/** What Heritrix generates. Using it keeps the certificate that clients have pinned. */
const HERITRIX_OWN: Keystore = ['adhoc.keystore', 'password', 'password'];
const TEN_YEARS_MS = 3650 * 86_400_000;

export type Keystore = [path: string, storePassword?: string, keyPassword?: string];

/** The server's key and certificate: from a PEM, PKCS#12 or JKS file, or else generated into the working folder once. */
export function loadIdentity(given: Keystore | undefined): { options: SecureContextOptions; file: string } {
  const [file, storePassword = '', keyPassword = storePassword] =
    given ?? (existsSync(HERITRIX_OWN[0]) ? HERITRIX_OWN : [OWN]);
  try {
    if (given === undefined && !existsSync(file))
      makeWhole(file, (draft) => writeFileSync(draft, generate(), { mode: 0o600, flush: true }));
    const options = optionsOf(readFileSync(file), storePassword, keyPassword);
    createSecureContext(options);
    return { options, file };
  } catch (error) {
    throw new ValueError(`The key and certificate in ${file} cannot be used: ${(error as Error).message}.`);
  }
}

function optionsOf(bytes: Buffer, storePassword: string, keyPassword: string): SecureContextOptions {
  if (isJks(bytes)) return readJks(bytes, storePassword, keyPassword);
  if (bytes.includes('-----BEGIN ')) {
    if (!bytes.includes('PRIVATE KEY-----') || !bytes.includes('CERTIFICATE-----'))
      throw new Error('a PEM file must hold both');
    return { key: bytes, cert: bytes, passphrase: keyPassword };
  }
  try {
    createSecureContext({ pfx: bytes, passphrase: storePassword });
    return { pfx: bytes, passphrase: storePassword };
  } catch (error) {
    if (!/unsupported/i.test((error as Error).message))
      throw new Error('it is no PEM, PKCS#12 or JKS file, or the password is wrong');
    return readOldPkcs12(bytes, storePassword);
  }
}

/** Older releases of Java encrypt with RC2, which Node's OpenSSL lacks. */
function readOldPkcs12(bytes: Buffer, password: string): SecureContextOptions {
  const store = forge.pkcs12.pkcs12FromAsn1(forge.asn1.fromDer(bytes.toString('latin1')), password);
  const bags = store.safeContents.flatMap(({ safeBags }) => safeBags);
  const key = bags.find((bag) => bag.key)?.key;
  if (!key) throw new Error('it holds no RSA key');
  return {
    key: forge.pki.privateKeyToPem(key),
    cert: bags.flatMap(({ cert }) => (cert ? forge.pki.certificateToPem(cert) : [])).join(''),
  };
}

function generate(): string {
  const pem = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  }) as string;
  const [key, certificate] = [forge.pki.privateKeyFromPem(pem), forge.pki.createCertificate()];
  const subject = [{ name: 'commonName', value: 'inheritrix' }];
  const names = [...new Set(['localhost', hostname()])].map((value) => ({ type: 2, value }));
  certificate.publicKey = forge.pki.setRsaPublicKey(key.n, key.e);
  certificate.serialNumber = `01${randomBytes(15).toString('hex')}`;
  certificate.validity = {
    notBefore: new Date(Date.now() - 86_400_000),
    notAfter: new Date(Date.now() + TEN_YEARS_MS),
  };
  certificate.setSubject(subject);
  certificate.setIssuer(subject);
  certificate.setExtensions([{ name: 'subjectAltName', altNames: [...names, { type: 7, ip: '127.0.0.1' }] }]);
  certificate.sign(key, forge.md.sha256.create());
  return pem + forge.pki.certificateToPem(certificate);
}
