package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.gremlin.view.PathParser;
import io.dorisgraph.internal.gremlin.view.PathText;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      g.V().has('t', 'k', 1L).out('b', 'a')          | hasLabel('t').has('k', 1L).out('a', 'b')
      .repeat(in('a')).times(2)                      | in('a').in('a')
      inE().has('w').hasNot('x').otherV()            | inE().has('w').hasNot('x').outV()
      out().has('k', between(1, 2.5d))               | out().has('k', gte(1).and(lt(2.5d)))
      out().has('k', P.not(within('it\\'s', null)))  | out().has('k', P.not(within(['it\\'s', null])))
      out().has('k', lt(NaN).or(regex('\\\\d')))     | out().has('k', lt(NaN).or(regex('\\\\d')))
      out().has('k', gt(-0.0f)).has('l', neq(Direction.OUT)) | out().has('k', gt(-0.0f)).has('l', neq(Direction.OUT))
      out().hasId('a').has('t', datetime('2020-01-01T00:00:00+01:00')) | out().hasId('a').has('t', datetime('2020-01-01T00:00:00+01:00'))
      """)
  void spellsAPathInOneWayThatItReadsBack(String given, String spelled) {
    assertThat(PathText.of(PathParser.parse(given))).isEqualTo(spelled);
    assertThat(PathParser.parse(given)).isEqualTo(PathParser.parse(spelled));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      out().limit(1).out()          | limit()
      out().as('a').out()           | as()
      out().values('name')          | values()
      out().outE().count()          | count()
      out().drop()                  | drop()
      out().where(out().out())      | where()
      repeat(out()).emit().times(2) | emit()
      out().outE('a')               | VertexStep
      has('k', 1)                   | no hop
      ``                            | no hop
      out().otu()                   | column 7: 'otu'
      out(); g.V().drop()           | exactly one
      repeat(out()).times(17)       | more than 16
      """)
  void namesWhatCannotBeInAView(String given, String cause) {
    assertThatThrownBy(() -> PathParser.parse(given))
        .hasMessageStartingWith("INVALID_ARGUMENT")
        .hasMessageContaining(cause);
  }
}
