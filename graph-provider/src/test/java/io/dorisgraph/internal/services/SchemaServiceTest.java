package io.dorisgraph.internal.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.GraphTest;
import io.dorisgraph.Samples;
import org.junit.jupiter.api.Test;

class SchemaServiceTest extends GraphTest {

  @Test
  void countsLabelsEndsAndTheTypesUnderEachKey() {
    commit(Samples.DEPOTS);
    g.V("cork").property("bays", 3L).iterate();

    assertThat(g.call("dorisgraph.schema").toStream().map(String::valueOf))
        .containsExactly(
            "{kind=vertex, label=depot, count=4, keys={bays={int=3, long=1}, code={double=1, int=1, string=1}, name={string=4}}}",
            "{kind=vertex, label=part, count=2, keys={alias={multi=1}, mass={double=2}, name={string=2}, since={datetime=1}}}",
            "{kind=edge, label=ships, count=5, keys={days={int=5}}, ends=[{from=depot, to=depot, count=5}]}",
            "{kind=edge, label=stocks, count=3, keys={}, ends=[{from=depot, to=part, count=3}]}");
  }

  @Test
  void givesNothingForAnEmptyWorld() {
    assertThat(g.call("dorisgraph.schema").toList()).isEmpty();
  }
}
