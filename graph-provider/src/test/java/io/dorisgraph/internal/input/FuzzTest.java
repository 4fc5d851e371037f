package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Damages files at random. Each must be read, or refused with a code and on one line. -Dfuzz.files
 * and -Dfuzz.seed make it a longer run, or another.
 */
class FuzzTest {
  private static final int FILES = Integer.getInteger("fuzz.files", 600);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final ImmutableList<String> PIECES =
      ImmutableList.copyOf(
          Splitter.on(' ')
              .split(
                  "\" ' , ; \t | \n \r \\ : ~ ( ) [ ] { } < > </ /> & &#0; &#xD800; \\ud800 \0 \uFEFF - + . e E9999 0 99 99999999999999999999 null true NaN [] {} \"\""
                      + " ~id ~exact :ID :int[] :exact :date :char :uuid %41 ~%7E 😀 <node> </edge> <hyperedge/> <data> \"@type\" g:Map g:List g:Vertex gx:Char \"multi\" \"map\" T Z P"));

  @TempDir Path folder;

  static Stream<String> samples() {
    return Stream.of(
        """
        Title
        ~id,~label,n:int,w:double[],d:date,t:datetime{timezone:UTC},c:char,b:bool,p:duration,x:exact,big:bigdecimal,h:localtime
        a,p;q,"1,234",0.5;1.25,03/14/2024,2024-03-31T18:30+02:00,c,yes,P1DT2H,"{""type"":""long"",""value"":""1""}",1.5,10:00
        b,'=p,7,"1,5",1.3.2024,31 Mar 2024,,0,P1Y,,1e5,1:00 pm
        """,
        ":START_ID(A)|:END_ID(B)|:TYPE|u:uuid|tags:string[]\n1|2|R|123e4567-e89b-12d3-a456-426614174000|a\\;b;c\n",
        """
        {"~id":1,"~label":["a"],"n":7,"l":[1,{"a":null}],"~exact":{"n":{"type":"multi","value":[{"type":"long","value":"7","meta":{"m":{"type":"null"}}}]}}}
        {"type":"relationship","id":"0","label":"R","start":{"id":"0"},"end":{"id":1.0},"properties":{"a":1e3}}
        """,
        "[{\"~from\": 1,\n \"~to\": 2, \"w\": 0.5},\n {\"~id\": \"a\"}]",
        """
        {"id":{"@type":"g:Int32","@value":1},"label":"p","outE":{"k":[{"id":"e","inV":1,"properties":{"w":{"@type":"g:Map","@value":["a",{"@type":"g:List","@value":[1]}]}}}]},\
        "inE":{"k":[{"id":"e","outV":1}]},"properties":{"n":[{"id":0,"value":{"@type":"gx:OffsetDateTime","@value":"2024-03-31T18:30Z"},"properties":{"m":[1.5]}}]}}
        """,
        "Source;Target;Id;w;d\na;b;1;1.234,5;31/03/2024\nb;c;2;1e3;03/04/2024\n",
        "# Nodes: 3\n# FromNodeId\tToNodeId\tSign\n1\t2\t-1\n2 3 1\n",
        "_id,_labels,n,_start,_end,_type,n\n0,:A:B,1.5,,,,\n,,,0,0,R,true\n",
        "{\"nodes\":{\"0\":{\"type\":\"node\",\"id\":\"0\"}},\"rels\":[{\"id\":\"0\",\"type\":\"relationship\",\"label\":\"R\",\"start\":{\"id\":0},\"end\":{\"id\":0}}]}",
        GraphMlFileTest.AS_YED);
  }

  @ParameterizedTest(name = "sample {index}")
  @MethodSource("samples")
  void findsOnlyCleanErrors(String sample) throws IOException {
    assertThat(new Reading(folder).of("whole", sample)).isNotEmpty();
    Random random = new Random(SEED);
    int refused = 0;
    for (int i = 0; i < FILES; i++) {
      byte[] file = damage(sample, random);
      try {
        new Reading(folder).of("damaged", file);
      } catch (DorisGraphException e) {
        refused++;
        assertThat(e.getMessage())
            .as(new String(file, UTF_8))
            .hasLineCount(1)
            .doesNotContain("Exception");
      } catch (RuntimeException | StackOverflowError e) {
        throw new AssertionError("Reading crashed on:\n" + new String(file, UTF_8), e);
      }
    }
    assertThat(refused).isBetween(FILES / 10, FILES - 1);
  }

  private static byte[] damage(String sample, Random random) {
    StringBuilder text = new StringBuilder(sample);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      int start = random.nextInt(text.length());
      int end = Math.min(text.length(), start + random.nextInt(random.nextBoolean() ? 3 : 30));
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      switch (random.nextInt(20)) {
        case 0 -> text.setLength(start);
        case 1 -> text.insert(start, piece.repeat(3_000));
        case 2, 3, 4 -> text.insert(random.nextInt(text.length()), text.substring(start, end));
        case 5, 6, 7 -> text.delete(start, end);
        default -> text.replace(start, end, piece);
      }
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    if (bytes.length > 0 && random.nextInt(10) == 0) {
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    }
    return bytes;
  }
}
