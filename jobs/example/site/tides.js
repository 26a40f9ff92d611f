fetch('/tides.json')
  .then((reply) => reply.json())
  .then((tides) => {
    for (const { day, low } of tides) {
      const item = document.createElement('li');
      item.textContent = day + ': low water at ' + low;
      document.getElementById('tides').append(item);
    }
  });
