package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.internal.structure.Database;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A statement is planned once for its shape, and is right for every value that it is given. */
class ParametersTest extends GraphTest {
  private static final String VALUES =
      "g.addV('a').property(id, 'a').property('k', 1).as('a').addV('a').property(id, 'b').property('k', 5000000000L).as('b')"
          + ".addV('b').property(id, 'c').property('k', 1.5d).as('c').addV('b').property(id, 'd').property('k', 0.25f)"
          + ".addV('b').property(id, 'e').property('k', -0.0d).addV('c').property(id, 'f').property('k', true)"
          + ".addV('c').property(id, 'g').property('k', 'text').property('t', 'text')"
          + ".addV('c').property(id, 'h').property('k', 'o\\'q\"').property('t', '\\uFFFD')"
          + ".addV('c').property(id, 'i').property('t', '\\uD83D\\uDE00')"
          + ".addE('e').from('a').to('b').property('w', 1).addE('e').from('b').to('c').property('w', 2)";

  private GraphTraversalSource oracle;

  @BeforeEach
  void fill() {
    commit(VALUES);
    oracle = Oracle.traversal(Oracle.open());
    Oracle.answers(oracle, VALUES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "g.V(%s).out().order().by(id).id()                  | 'a' ; 'b' ; 'x\\'y'",
        "g.V(%s).order().by(id).id()                        | 'a', 'b' ; 'c', 'a'",
        "g.V().has('t', %s).id()                            | 'text' ; 'other'",
        "g.V().has('k', gt(%s)).id()                        | 1 ; 2 ; 70000",
        "g.V().has('t', startingWith(%s)).id()              | 'te' ; 'x'",
        "g.V().hasLabel(within(%s)).id()                    | 'a', 'b' ; 'c', 'd'",
        "g.V().outE().has('w', %s).inV().id()               | 1 ; 2 ; 3",
        "g.V(%s).coin(1.0d).out().id()                      | 'a' ; 'b'",
        "g.V().where(out().count().is(lt(%s))).id()         | 1 ; 2"
      })
  void aNewIdOrValueCostsNoPlanning(String template, String values) {
    List<String> all = Splitter.on(" ; ").splitToList(values);
    check(template, all.get(0));
    long planned = lowerings();

    all.forEach(value -> check(template, value));
    assertThat(planned).isPositive();
    assertThat(lowerings()).isEqualTo(planned);
  }

  /** These values need different SQL, and each follows each other one of its type. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "g.V(%s).limit(9).id()                        | 'a', 'b' ; 'a', 'a' ; 'b', 'a'",
        "g.V().has('k', %s).id()                      | 1.0d ; 1.5d ; 0.25d ; -0.0d ; 0.0d ; NaN",
        "g.V().has('k', lt(%s)).id()                  | -1L ; 2L ; 5000000001L ; -5000000000L",
        "g.V().has('k', neq(%s)).id()                 | true ; false",
        "g.V().has('k', %s).id()                      | 'text' ; 'o\\'q\"' ; '' ; 'string'",
        "g.V().has('t', lt(%s)).id()                  | 'u' ; '\\uFFFD' ; '\\uD83D\\uDE01'",
        "g.V().has('t', containing(%s)).id()          | 'x' ; ''",
        "g.V().has('t', regex(%s)).id()               | '^t' ; '(?i)^T' ; 'z$'",
        "g.V().has('k', within(%s)).id()              | 1, 2 ; 1, 1 ; 'text', 1.5d ; null, true",
        "g.V().has('k', between(%s)).id()             | 1, 1 ; 1, 2",
        "g.V().constant(2).is(gt(%s)).count()         | 1 ; 3"
      })
  void aKeptStatementIsNeverUsedForAValueThatItDoesNotFit(String template, String values) {
    List<String> all = Splitter.on(" ; ").splitToList(values);
    for (String first : all) {
      for (String second : all.subList(all.indexOf(first), all.size())) {
        check(template, first);
        check(template, second);
      }
    }
  }

  @Test
  void aKeptStatementHoldsNoCollectionOfItsFirstCaller() {
    List<String> labels = new ArrayList<>(List.of("a"));
    assertThat(g.V().hasLabel(P.within(labels)).count().next()).isEqualTo(2);
    g.V("a").limit(1).constant(labels).next().set(0, "b");

    assertThat(g.V().hasLabel(P.within(labels)).count().next()).isEqualTo(3);
    assertThat(g.V("a").limit(1).constant(List.of("a")).next()).containsExactly("a");
  }

  private void check(String template, String value) {
    String query = template.replace("%s", value);
    assertThat(Oracle.answers(g, query)).as(query).isEqualTo(Oracle.answers(oracle, query));
  }

  private long lowerings() {
    return Database.of(graph).planner().lowerings();
  }
}
