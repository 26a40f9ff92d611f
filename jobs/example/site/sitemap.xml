<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>{origin}/</loc></url>
  <url><loc>{origin}/lens.html</loc></url>
  <url><loc>{origin}/notes/</loc></url>
  <url><loc>{origin}/tides.html</loc></url>
</urlset>
