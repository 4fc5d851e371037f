package io.dorisgraph.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.DorisGraph;
import io.dorisgraph.internal.server.request.Failure;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a client is told when a step meets a value that it cannot take. */
class WrongTypesTest {
  @TempDir static Path folder;
  private static Served server;

  @BeforeAll
  static void start() {
    server = Served.start(DorisGraph.open(folder), Map.of());
    server.ask("g.addV().property('size', 3).property('n', 1).addV().property('size', 'large')");
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          values('size').sum()                        | sum() takes numbers, but met the text 'large'
          values('size').sum().next()                 | sum() takes numbers, but met the text 'large'
          values('size').sum().profile()              | sum() takes numbers, but met the text 'large'
          values('size').mean()                       | mean() takes numbers, but met the text 'large'
          values('size').fold().sum(local)            | sum() takes numbers, but met the text 'large'
          group().by(label).by(values('size').sum())  | sum() takes numbers, but met the text 'large'
          values('size').order().max()                | max() met a value of type
          values('n').out()                           | a hop such as out() met a value of type Integer where it needs one of type Vertex
          values('n').out().toList()                  | a hop such as out() met a value of type Integer where it needs one of type Vertex
          outV()                                      | outV(), inV() or bothV() met a value of type Vertex where it needs one of type Edge
          has('n', startingWith('a'))                 | has() met a value of type Integer where it needs one of type String
          values('n').toUpper()                       | The toUpper() step can only take string
          values('size').asNumber()                   | Can't parse string 'large' as number
          values('size').math('_ + 1')                | The variable _ for math() step must resolve to a Number
          values('n').order().by('name')              | The by("name") modulator can only be applied
          """)
  void aScriptGetsACodeAndTheCause(String steps, String message) {
    assertThatThrownBy(() -> server.ask("g.V()." + steps))
        .hasMessageContaining("INVALID_ARGUMENT: " + message);
    HttpResponse<String> response = server.post("g.V()." + steps);
    assertThat(response.statusCode()).isEqualTo(400);
    assertThat(response.body()).contains("INVALID_ARGUMENT");
  }

  @Test
  void soDoesBytecode() {
    assertThatThrownBy(() -> Served.source(server.connect()).V().values("size").sum().next())
        .hasMessageContaining("INVALID_ARGUMENT: sum() takes numbers, but met the text 'large'");
  }

  @Test
  void aCastThatTheJvmNoLongerDescribesStillHasACode() {
    ClassCastException bare = new ClassCastException();
    bare.setStackTrace(new StackTraceElement[0]);

    assertThat(Failure.of(bare).message())
        .isEqualTo("INVALID_ARGUMENT: a step met a value of a type that it cannot take");
  }

  @Test
  void aFaultOutsideTheStepsIsNotBlamedOnTheRequest() {
    assertThat(Failure.of(new ClassCastException("ours")).code()).isEmpty();
    assertThat(Failure.of(new IllegalStateException("ours")).code()).isEmpty();
  }
}
