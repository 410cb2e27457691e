"""Having a language model write gists for the library. `adjutant.search.gists` is what reads them."""
