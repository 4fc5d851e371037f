package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.row.Writers;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The kinds of wrong answer that providers which push Gremlin down are known for. */
class TrapsTest extends GraphTest {
  private static final String YARD =
      """
      g.addV('crate').property(id, 'c1').property('kilos', 40).property('from', 2010).property('sealed', true).property('heat', 8.5d).as('c1')
       .addV('crate').property(id, 'c2').property('kilos', 7).property('from', 2012).property('to', 2015).property('sealed', false).property('heat', -4.0d).as('c2')
       .addV('crate').property(id, 'c3').property('kilos', 95).property('from', 2014).property('to', 2030).property('sealed', false).property('heat', NaN).as('c3')
       .addV('crate').property(id, 'c4').property('from', 2026).as('c4')
       .addV('crate').property(id, 'c5').property('kilos', 18).as('c5')
       .addV('hold').property(id, 'h').property('name', 'customs').as('h')
       .addE('holds').from('h').to('c3').property(id, 'h3').property('note', true)
       .addE('holds').from('h').to('c4').property(id, 'h4').property('note', 'late')
       .addE('holds').from('h').to('c5').property(id, 'h5').property('note', 12)
       .addE('under').from('c1').to('c2').property(id, 'u1').property('note', false)
       .addE('under').from('c2').to('c3').property(id, 'u2')
      """;

  TrapsTest() {
    settings.setProperty(DorisGraph.CACHE_MEGABYTES, 0);
  }

  /** With shared writers, a key that holds NaN is left to the JVM, and would test no SQL. */
  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  /** Each trap as it is known, and then others of its kind. */
  @TestFactory
  Stream<DynamicTest> givesTheRightAnswerInSql() {
    commit(YARD);
    return Stream.of(
        // A limit that runs before a filter.
        trap(
            "g.V().hasLabel('crate').where(__.in('holds').has('name', within('customs'))).limit(2).count()",
            "[2]"),
        trap("g.V().hasLabel('crate').not(__.in('under')).range(1, 9).count()", "[2]"),
        // Filters that are united, or dropped.
        trap("g.V().hasLabel('crate').hasLabel('hold').id()", "[]"),
        trap("g.V().hasId('c1', 'c2').hasId('c2', 'c3').id()", "[c2]"),
        trap("g.V().hasId('c1', 'c3').hasLabel('crate').has('kilos', lt(50)).id()", "[c1]"),
        trap("g.E().hasId('u1', 'u2').has('note').id()", "[u1]"),
        trap("g.V().hasLabel('crate').has('sealed', true).count()", "[1]"),
        trap("g.E().has('note', false).count()", "[1]"),
        // Empty lists, missing keys, other types and NaN.
        trap("g.V().hasLabel('crate').has('kilos', without([])).id()", "[c1, c2, c3, c5]"),
        trap("g.V().has('kilos', within([])).id()", "[]"),
        trap("g.V().has('kilos', without(7, 95)).id()", "[c1, c5]"),
        trap("g.V().has('kilos', neq(7)).id()", "[c1, c3, c5]"),
        trap("g.E().has('note', without('late')).id()", "[h3, h5, u1]"),
        trap("g.E().has('note', P.not(gt(5))).id()", "[h3, h4, u1]"),
        trap("g.V().not(has('heat', gt(2))).id()", "[c2, c3, c4, c5, h]"),
        trap("g.V().or(has('heat', gt(2)), has('heat', lte(2))).id()", "[c1, c2]"),
        trap("g.V('c4', 'c1', 'c2').order().by('kilos').id().fold()", "[[c2, c1]]"),
        trap("g.V('c4', 'c1', 'c2').dedup().by('kilos').count()", "[2]"),
        // An order that a later step loses.
        trap(
            "g.V('c3', 'c2', 'c1').order().by('from', desc).optional(out('under')).path().by(id).fold()",
            "[[path[c3], path[c2, c3], path[c1, c2]]]"),
        trap(
            "g.V('c1', 'c2', 'c3').order().by('kilos').coalesce(out().id(), constant('none')).fold()",
            "[[c3, c2, none]]"),
        trap(
            "g.V('c1', 'c2').order().by('kilos').union(id(), values('from')).fold()",
            "[[c2, 2012, c1, 2010]]"),
        // A label on a step that is folded into another.
        trap(
            "g.V().has('from', lte(2020)).or(hasNot('to'), has('to', gt(2020))).as('open').select('open').id()",
            "[c1, c3]"),
        trap(
            "g.V().hasId('c1').as('a').where(out()).as('b').out().select('a', 'b').by(id)",
            "[{a=c1, b=c1}]"),
        // Rows that come twice, or should.
        trap("g.V().has('kilos', between(5, 50).or(lte(20))).count()", "[3]"),
        trap("g.V('h').where(out()).or(out(), outE()).count()", "[1]"),
        trap("g.E('u1', 'u2', 'u1', 'u2', 'u1').count()", "[5]"),
        trap("g.V('c1', 'c1').out().count()", "[2]"),
        // Counts.
        trap(
            "g.V().where(both('under').count().is(P.not(outside(1, 9).and(gte(0))))).id()",
            "[c1, c2, c3]"),
        trap("g.V().where(both('under').count().is(between(1, 9).or(lt(0)))).id()", "[c1, c2, c3]"),
        trap("g.E().hasLabel('returns').count()", "[0]"),
        trap("g.V('c1').map(out('returns').count())", "[0]"));
  }

  private DynamicTest trap(String query, String expected) {
    return dynamicTest(
        query,
        () -> {
          Traversal.Admin<?, ?> traversal = Scripts.traversal(query, g);
          assertThat(traversal.toStream().map(String::valueOf).sorted().toList())
              .hasToString(expected);
          assertThat(Explanation.of(traversal, store().dialect()).fallbacks()).isEmpty();
        });
  }
}
