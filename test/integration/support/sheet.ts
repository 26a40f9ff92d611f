/** The XML of a sheet, and of the association that applies it to the URLs that match the pattern. */
export function sheet(name: string, urlPattern: string, settings: Record<string, string | number | boolean>): string {
  const entries = Object.entries(settings).map(([key, value]) => `<entry key="${key}" value="${value}"/>`);
  return `
    <bean id="${name}" class="org.archive.spring.Sheet">
      <property name="map"><map>${entries.join('')}</map></property>
    </bean>
    <bean class="org.archive.crawler.spring.DecideRuledSheetAssociation">
      <property name="rules">
        <bean class="org.archive.modules.deciderules.MatchesRegexDecideRule">
          <property name="regex" value="${urlPattern}"/>
        </bean>
      </property>
      <property name="targetSheetNames"><list><value>${name}</value></list></property>
    </bean>`;
}
