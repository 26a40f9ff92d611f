// The console. All text goes through Preact, which never reads it as markup.
import { render } from 'preact';
import 'uplot/dist/uPlot.min.css';
import './console.css';
import { JobListPage } from './job-list-page.js';
import { JobPage } from './job-page.js';

const [name, view, beanPath] = location.pathname.split('/').slice(3).map(decodeURIComponent);
if (name) document.title = `${name} · inheritrix`;

render(
  <>
    <header>
      <a class="brand" href="/engine">
        inheritrix
      </a>
      <a href="/engine/openapi.json">API</a>
      <a href="/metrics">Metrics</a>
    </header>
    <main>{name ? <JobPage name={name} view={view} beanPath={beanPath} /> : <JobListPage />}</main>
  </>,
  document.body,
);
