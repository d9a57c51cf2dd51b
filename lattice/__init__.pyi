from .errors import InputError as InputError
from .errors import LatticeError as LatticeError
from .errors import LimitError as LimitError
from .errors import OracleError as OracleError
from .learn import learn as learn
from .progress import listening as listening
