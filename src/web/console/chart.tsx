import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';

const HEIGHT = 170;
const AXIS = { stroke: '#7b8494', grid: { stroke: '#7b849426', width: 1 }, ticks: { show: false } };

export interface Line {
  label: string;
  colour: string;
  values: number[];
}

/** Lines over time, in seconds since 1970. */
export function Chart({ title, times, lines }: { title: string; times: number[]; lines: Line[] }) {
  const [box, plot] = [useRef<HTMLDivElement>(null), useRef<uPlot | null>(null)];
  useEffect(() => {
    const element = box.current!;
    const series = lines.map(({ label, colour }) => ({
      label,
      stroke: colour,
      fill: `${colour}1f`,
      width: 2,
      points: { show: false },
    }));
    const clock = {
      ...AXIS,
      space: 80,
      values: (_: uPlot, ticks: number[]) => ticks.map((time) => new Date(time * 1000).toTimeString().slice(0, 8)),
    };
    const made = new uPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        series: [{}, ...series],
        axes: [clock, AXIS],
        legend: { live: false },
        scales: { y: { range: (_, __, top) => [0, Math.max(1, top * 1.1)] } },
      },
      [[], ...lines.map(() => [])],
      element,
    );
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    plot.current = made;
    return () => (observer.disconnect(), made.destroy());
  }, []);
  useEffect(() => plot.current!.setData([times, ...lines.map(({ values }) => values)]));
  return (
    <section class="card">
      <h3>{title}</h3>
      <div ref={box} />
    </section>
  );
}
