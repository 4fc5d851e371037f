package io.dorisgraph.internal.load;

import static org.apache.tinkerpop.gremlin.process.traversal.P.gt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.input.ReadOptions;
import io.dorisgraph.internal.load.LoadOptions.OnMissingEnd;
import io.dorisgraph.internal.store.load.BulkLoad.Outcome;
import io.dorisgraph.internal.store.load.LoadPolicy.OnDuplicate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Edge lists and Neptune's repeated rows, which need more of the store than to add each row. */
class OrdinaryFilesTest extends LoadingTest {
  private static final String EDGES = "Source,Target,Weight\nAsh,Birch,9\nBirch,Cedar,31\n";
  private static final String CRATES =
      "~id,~label,tag:String[],size:Int\nc1,crate,dry;old,1\nc2,crate,dry,\nc1,crate,cold;dry,2\n";

  @Test
  void anEdgeListMakesItsEndsAndHasNumbers() throws IOException {
    assertThat(load(write("e.csv", EDGES))).isEqualTo(new Outcome(3, 2, 0, 0, 0));
    assertThat(g.V("Ash").hasLabel("vertex").out().out().id().toList()).containsExactly("Cedar");
    assertThat(g.E().has("Weight", gt(10)).count().next()).isEqualTo(1);
    assertThat(g.E().values("Weight").max().next()).isEqualTo(31);
    assertThat(notices).containsExactly("Inferred for edges: 'Weight' int.");

    assertThat(load(write("more.txt", "# FromNodeId\tToNodeId\nCedar\tElm\n")))
        .isEqualTo(new Outcome(1, 1, 0, 0, 0));
    assertThat(load("main", on(OnDuplicate.SKIP), folder.resolve("e.csv")))
        .isEqualTo(new Outcome(0, 0, 0, 2, 0));
  }

  @Test
  void besideAFileOfVerticesAnUnknownEndIsAMistake() throws IOException {
    Path edges = write("e.csv", EDGES);
    for (String vertices : List.of("id\nAsh\nBirch\n", "id\n", "id,source,target\nAsh,,\n")) {
      Path file = write("v.csv", vertices);

      assertThatThrownBy(() -> load(edges, file)).hasMessageContaining("no vertex has the id");
    }
    assertThatThrownBy(() -> load("main", ends(OnMissingEnd.FAIL), edges))
        .hasMessageContaining("line 2, column 1 (Source): no vertex has the id 'Ash'");
    assertThat(g.V().toList()).isEmpty();

    load("main", ends(OnMissingEnd.CREATE), edges, write("v.csv", "id\nAsh\n"));
    assertThat(g.V().label().toList()).containsExactlyInAnyOrder("v", "vertex", "vertex");
  }

  @Test
  void neptunesEdgesMakeEndsOnlyInAnEmptyWorldOrOnRequest() throws IOException {
    assertThat(load(write("a.csv", "~from,~to\n1,2\n")).vertices()).isEqualTo(2);
    Path typo = write("b.csv", "~from,~to\n1,22\n");

    assertThatThrownBy(() -> load(typo))
        .hasMessageContaining("no vertex has the id '22'")
        .hasMessageContaining("--on-missing-end create");
    assertThat(load("main", ends(OnMissingEnd.CREATE), typo).vertices()).isEqualTo(1);
  }

  @Test
  void apocsRelationshipsMakeEndsOnlyInAnEmptyWorld() throws IOException {
    String json =
        "{'type':'relationship','id':'%1$s','label':'R','start':{'id':'1'},'end':{'id':'%1$s'}}"
            .replace('\'', '"');
    List<String> layouts =
        List.of(
            "_id,_labels,_start,_end,_type\n,,1,%s,R\n",
            json, "{\"nodes\":[],\"rels\":[" + json + "]}");
    for (String layout : layouts) {
      String world = "w" + layouts.indexOf(layout);
      Path first = write("first", layout.formatted(2));
      Path typo = write("typo", layout.formatted(22));

      assertThat(load(world, LoadOptions.DEFAULT, first).vertices()).isEqualTo(2);
      assertThatThrownBy(() -> load(world, LoadOptions.DEFAULT, typo))
          .hasMessageContainingAll("no vertex has the id '22'", "--on-missing-end create");
    }
  }

  @Test
  void aFilesNameIsALabelBesideOtherFiles() throws IOException {
    Path people = write("people.csv", "~id,~label,name:String\n1,person,Ann\n1,,Annie\n");
    Path cities = write("cities.csv", "~id,name:String\n1,Oslo\n");

    assertThatThrownBy(() -> load(people, cities))
        .hasMessageStartingWith("DUPLICATE_KEY")
        .hasMessageContainingAll("cities.csv, line 2", "another label");
    assertThatThrownBy(() -> load(cities, people)).hasMessageStartingWith("DUPLICATE_KEY");
    load(people);
    assertThat(g.V("1").hasLabel("person").values("name").toList()).containsExactly("Ann", "Annie");
  }

  @Test
  void anEdgeThatIsLeftOutMakesNoEnds() throws IOException {
    load(write("e.csv", "id,source,target\n1,a,b\n"));
    Path more = write("e.csv", "id,source,target\n1,a,x\n2,b,c\n2,y,c\n");

    assertThat(load("main", on(OnDuplicate.SKIP), more)).isEqualTo(new Outcome(1, 1, 0, 2, 0));
    assertThat(g.V().id().toList()).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void aKeyKeepsTheTypeThatTheWorldHasForIt() throws IOException {
    load(write("p.csv", "id,zip,w\na,01234,0.5\n"));
    load(write("p.csv", "id,zip,w\nb,90210,2\n"));

    assertThat(g.V("b").values("zip", "w").toList()).containsExactlyInAnyOrder("90210", 2.0);
    assertThat(notices).anyMatch(notice -> notice.contains("the graph has held only text"));
  }

  @Test
  void neptunesRowsAddToTheSetsOfOneVertex() throws IOException {
    Path more = write("crate.csv", "~id,owner:String\nc2,Ann\n");

    assertThat(load(more, write("crates.csv", CRATES), write("e.csv", "~from,~to\nc1,c2\n")))
        .isEqualTo(new Outcome(2, 1, 2, 0, 0));
    assertThat(g.V("c1").values("tag").toList()).containsExactly("dry", "old", "cold");
    assertThat(g.V("c1").properties("tag").id().toList()).doesNotHaveDuplicates();
    assertThat(g.V().has("size", 2).id().toList()).containsExactly("c1");
    assertThat(g.V("c1").out().hasLabel("crate").values().toList())
        .containsExactlyInAnyOrder("dry", "Ann");
    assertThatThrownBy(() -> load(folder.resolve("crates.csv")))
        .hasMessageContaining("the graph already has the vertex");
  }

  @Test
  void withAPolicyForDuplicatesOnlyDeclaredSetsGrow() throws IOException {
    Path crates = write("crates.csv", CRATES);
    load("main", on(OnDuplicate.UPDATE), crates);
    load("other", on(OnDuplicate.SKIP), crates);

    assertThat(g.V("c1").values().toList()).containsExactlyInAnyOrder("dry", "old", "cold", 2);
    assertThat(g.with("world", "other").V("c1").values().toList())
        .containsExactlyInAnyOrder("dry", "old", "cold", 1);
    assertThat(load("main", on(OnDuplicate.UPDATE), crates)).isEqualTo(new Outcome(0, 0, 0, 3, 0));
  }

  @Test
  void rowsThatContradictEachOtherAreDuplicates() throws IOException {
    Path file =
        write("c.csv", "~id,~label,tag:String,n:Int(single)\nc,a,x,1\nc,a,y,2\nc,b,z,\nc,a,w,1\n");
    Path rejects = folder.resolve("rejected.csv");

    assertThatThrownBy(() -> load(file))
        .hasMessageStartingWith("DUPLICATE_KEY")
        .hasMessageContaining("line 3")
        .hasMessageContaining("another value for 'n'");
    assertThat(
            load(
                "main",
                new LoadOptions(ReadOptions.DEFAULT, OnDuplicate.FAIL, false, rejects),
                file))
        .isEqualTo(new Outcome(1, 0, 1, 0, 2));
    assertThat(g.V("c").values().toList()).containsExactlyInAnyOrder("x", "w", 1);
    assertThat(Files.readAllLines(rejects).get(2)).contains("line 4", "another label");
  }

  private static LoadOptions ends(OnMissingEnd action) {
    return new LoadOptions(ReadOptions.DEFAULT, OnDuplicate.FAIL, false, null, action);
  }
}
