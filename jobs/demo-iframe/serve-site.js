import { once } from 'node:events';
import { createServer } from 'node:http';
import iconv from 'iconv-lite';

const page = (frameUrl) => `<!doctype html><meta charset="gbk"><title>灯塔日志</title>
<h1>北岬灯塔的冬天</h1>
<iframe id="talk" src="${frameUrl}"></iframe>`;

const comment = (name, id) => `<tr><td>${name}<td><a href="list.php?page=1&amp;user=${id}">全部留言</a>`;
const COMMENTS = `<!doctype html><meta charset="gbk">
<table id="comments">${['守塔人', '渔夫', '过客'].map((name, index) => comment(name, index + 1)).join('\n')}</table>
<a class="more" href="list.php?page=2&amp;order=new">更多</a>`;

/** Serves a page at 127.0.0.1 whose frame is at localhost, both in GBK, and gives the listening server. */
export async function serveSite() {
  const server = createServer((request, response) => {
    const frameUrl = `http://localhost:${server.address().port}/talk/show.php?story=7`;
    const html = { '/': page(frameUrl), '/talk/show.php?story=7': COMMENTS }[request.url];
    if (html === undefined) response.writeHead(404).end();
    else response.writeHead(200, { 'Content-Type': 'text/html' }).end(iconv.encode(html, 'gbk'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
